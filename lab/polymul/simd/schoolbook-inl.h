// The vector twin of add_digit_product in lab/polymul/stages/schoolbook.h.
#if defined(LATCRYPT_SIMD_SCHOOLBOOK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_SCHOOLBOOK_INL_H
#undef LATCRYPT_SIMD_SCHOOLBOOK_INL_H
#else
#define LATCRYPT_SIMD_SCHOOLBOOK_INL_H
#endif

#include <cstdint>

#include "core/simd/team-inl.h"
#include "lab/polymul/stages/schoolbook.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {

inline HWY_NOINLINE void add_digit_product(Team /*team*/, std::int64_t* __restrict sums,
                                           const std::int32_t* a, const polymul::Digit& digit,
                                           int count) {
  const hn::ScalableTag<std::int64_t> longs;
  const hn::Repartition<std::int32_t, decltype(longs)> ints;
  const hn::Rebind<std::int32_t, decltype(longs)> half_ints;
  static_assert(polymul::digit_size % (HWY_MAX_BYTES / 8) == 0);
  hn::Vec<decltype(ints)> factors[polymul::digit_size];
  for (int j = 0; j < polymul::digit_size; ++j) {
    factors[j] = hn::Set(ints, digit.of[j]);
  }
  for (int k = 0; k < count; k += HWY_MAX_BYTES / 8) {
    auto sum = hn::LoadU(longs, sums + k);
    LC_UNROLL
    for (int j = 0; j < polymul::digit_size; ++j) {
      const auto terms = hn::PromoteTo(longs, hn::LoadU(half_ints, a + k - j));
      sum += hn::MulEven(hn::BitCast(ints, terms), factors[j]);
    }
    hn::StoreU(sum, longs, sums + k);
  }
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
