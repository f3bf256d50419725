// Comparisons without branches. A mask is 0 or -1.
#pragma once

#include <cstdint>

#include "core/primitives/annotations.h"

namespace latcrypt::ct {

LC_HD constexpr std::int32_t negative(std::int32_t x) { return x >> 31; }

// For |a - b| < 2^31.
LC_HD constexpr std::int32_t less(std::int32_t a, std::int32_t b) { return negative(a - b); }

// For a and b in [0, 2^31).
LC_HD constexpr std::int32_t differ(std::int32_t a, std::int32_t b) { return negative(-(a ^ b)); }

// Whether |x| >= bound, for |x| + bound < 2^31.
LC_HD constexpr std::int32_t reaches(std::int32_t x, std::int32_t bound) {
  return negative((bound - 1 - x) | (bound - 1 + x));
}

// Marks a value that derives from secrets but may decide a branch or an address. Every use says
// why.
template <class T>
LC_HD T declassify(T value) {
  return value;
}

}  // namespace latcrypt::ct
