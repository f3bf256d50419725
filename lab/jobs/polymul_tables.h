// The tables of latcrypt-polymul(1): the methods, their timings, and the model's cycles.
#pragma once

#include "formats/reports/text_table.h"
#include "lab/jobs/polymul.h"
#include "lab/polymul/named_rings.h"

namespace latcrypt::polymul {

// Those that fit the ring, if there is one.
formats::TextAndJson table_of_methods(const std::optional<NamedRing>& named);

formats::TextAndJson timing_heading(const Comparison& comparison);
formats::TextAndJson timing_row(const Benchmark& benchmark, std::string_view hardware,
                                const Timing& timing);

formats::TextAndJson table_of_cycles(const NamedRing& named, const XnetDesign& design,
                                     const Cycles& cycles);

}  // namespace latcrypt::polymul
