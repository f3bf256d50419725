// What `polymul` prints beside products: its methods, their timings, and the model's cycles.
#pragma once

#include "cli/support/command.h"
#include "lab/jobs/polymul.h"
#include "lab/polymul/named_rings.h"

namespace latcrypt::cli {

std::optional<polymul::Method> chosen_method(const Arguments& arguments, const Option& option);

// In the order of polymul::OperandKind.
inline constexpr std::array<std::string_view, 4> operand_names{"full", "small", "ternary",
                                                               "product"};

// Those that fit the ring, if there is one.
void print_methods(bool json, const std::optional<polymul::NamedRing>& named);
void print_comparison(bool json, const polymul::Comparison& comparison);
void print_cycles(bool json, const polymul::NamedRing& named, const polymul::XnetDesign& design,
                  const polymul::Cycles& cycles);

}  // namespace latcrypt::cli
