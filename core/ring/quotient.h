// The polynomials that a ring may be taken modulo.
#pragma once

#include <cstdint>

#include "core/primitives/annotations.h"

namespace latcrypt::ring {

// Z[x] modulo x^n = linear * x + constant, for n >= 2.
struct Quotient {
  int n;
  std::int32_t constant;  // 1 or -1
  std::int32_t linear;    // 0 or 1
};

LC_HD constexpr Quotient cyclic(int n) { return {n, 1, 0}; }
LC_HD constexpr Quotient negacyclic(int n) { return {n, -1, 0}; }
LC_HD constexpr Quotient ntru_prime(int n) { return {n, 1, 1}; }

}  // namespace latcrypt::ring
