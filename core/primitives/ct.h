// Comparisons without branches. A mask is 0 or -1.
#pragma once

#include <cstdint>

#include "core/primitives/annotations.h"

#if defined(LATCRYPT_VALGRIND)
#include <valgrind/memcheck.h>
#endif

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

// Hides a mask's origin, so that the compiler cannot turn its use into a branch.
LC_HD std::int32_t opaque(std::int32_t mask) {
  asm("" : "+r"(mask));
  return mask;
}

LC_HD constexpr std::int32_t select(std::int32_t mask, std::int32_t if_set, std::int32_t if_clear) {
  return if_clear ^ (mask & (if_set ^ if_clear));
}

// Marks bytes that derive from secrets but may decide a branch or an address. Every use says why.
LC_HD void declassify_bytes([[maybe_unused]] const void* bytes, [[maybe_unused]] int size) {
#if defined(LATCRYPT_VALGRIND)
  VALGRIND_MAKE_MEM_DEFINED(bytes, size);
#endif
}

// The same for a value.
template <class T>
LC_HD T declassify(T value) {
  declassify_bytes(&value, sizeof value);
  return value;
}

}  // namespace latcrypt::ct
