// The vector twin of primitives/sort.h.
#if defined(LATCRYPT_SIMD_SORT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_SORT_INL_H
#undef LATCRYPT_SIMD_SORT_INL_H
#else
#define LATCRYPT_SIMD_SORT_INL_H
#endif

#include <cstdint>

#include "core/primitives/sort.h"
#include "core/simd/team-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {

// It overwrites the values.
void sort_into(std::int32_t* out, std::int32_t* values, int count);

template <int N>
HWY_NOINLINE void sort(Team /*team*/, Share<Team, N>& values) {
  static_assert(N >= 8 * HWY_MAX_BYTES / 4, "a pass takes eight vectors");
  Share<Team, N> columns = values;
  sort_into(values.slots, columns.slots, N);
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
