// The table of latcrypt-bench(1).
#pragma once

#include "formats/reports/text_table.h"
#include "lab/jobs/bench.h"

namespace latcrypt::lab {

formats::TextAndJson measurement_heading(const std::vector<Engine>& engines);
formats::TextAndJson measurement_row(const BenchSettings& settings, const NamedBenchmark& named,
                                     const Engine& engine, const checks::Measurement& result);

}  // namespace latcrypt::lab
