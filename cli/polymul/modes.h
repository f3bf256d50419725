// The options of `latcrypt polymul`, and the things that it does.
#pragma once

#include "cli/support/options.h"
#include "lab/polymul/named_rings.h"

namespace latcrypt::cli {

namespace option {
inline constexpr Option ring{"", "--ring", "RING", "cyclic, negacyclic or ntru-prime"};
inline constexpr Option degree{"-n", "--degree", "N", "the number of coefficients, up to 65536"};
inline constexpr Option modulus{"", "--modulus", "Q", "from 2, and below 2^31"};
inline constexpr Option ring_of{"", "--ring-of", "ALG", "the ring of a parameter set"};
inline constexpr Option method{"", "--method", "M", "a name from --list; default: auto"};
inline constexpr Option window{"", "--window", "W", "of sliding-window, up to 64; default: 4"};
inline constexpr Option list{"", "--list", "", "list the methods, or those that fit a ring"};
inline constexpr Option bench{"", "--bench", "", "compare the methods that fit the ring"};
inline constexpr Option operand{"", "--operand", "KIND",
                                "full, small, ternary or product; default: each"};
inline constexpr Option weight{"", "--weight", "W", "terms of a ternary operand; default: 64"};
inline constexpr Option seconds_each{"", "--seconds", "S", "to spend on each method; default: 0.1"};
inline constexpr Option products{"", "--batch", "N",
                                 "products in a batch; default: enough for the device"};
inline constexpr Option cycles{"", "--cycles", "", "run the model of the x-net multiplier"};
inline constexpr Option alpha{"", "--alpha", "A", "coefficients loaded a cycle; default: 1"};
inline constexpr Option beta{"", "--beta", "B", "coefficients multiplied a cycle; default: 1"};
inline constexpr Option gamma{"", "--gamma", "G", "coefficients read a cycle; default: 1"};
inline constexpr Option reduce{"", "--reduce", "WHEN", "each-cycle or read-out; default: read-out"};
}  // namespace option

// The name is empty unless --ring-of gave it.
polymul::NamedRing chosen_ring(const Arguments& arguments);
// As --ring spells it.
std::string_view kind_of(const polymul::Ring& ring);
std::optional<polymul::Method> chosen_method(const Arguments& arguments);
int chosen_window(const Arguments& arguments);

void multiply_lines(const Arguments& arguments);
void compare_methods(const Arguments& arguments);
void count_cycles(const Arguments& arguments);

}  // namespace latcrypt::cli
