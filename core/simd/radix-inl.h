// Vector twins of the steps of schemes/ntruprime/radix.h, for the pairs that fill whole vectors.
#if defined(LATCRYPT_SIMD_RADIX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_RADIX_INL_H
#undef LATCRYPT_SIMD_RADIX_INL_H
#else
#define LATCRYPT_SIMD_RADIX_INL_H
#endif

#include <cstdint>

#include "core/schemes/ntruprime/radix.h"
#include "core/simd/team-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {

HWY_NOINLINE inline int join_pairs(Team /*team*/, std::int32_t* joined, std::uint8_t* shed,
                                   const std::int32_t* numbers, ntruprime::Level level) {
  constexpr int lanes = HWY_MAX_BYTES / 4;
  const hn::ScalableTag<std::int32_t> ints;
  const hn::RebindToUnsigned<decltype(ints)> words;
  const hn::Rebind<std::uint8_t, decltype(ints)> bytes;
  const hn::Rebind<std::uint16_t, decltype(ints)> halves;
  const hn::Repartition<std::uint8_t, decltype(halves)> two_bytes;
  const auto weights = hn::Set(ints, static_cast<std::int32_t>(1 | level.range << 16));
  int pair = 0;
  for (; pair + lanes <= level.pairs(); pair += lanes) {
    const auto value = multiply_pairs(load_narrowed(numbers + 2 * pair), weights);
    if (level.pair_size == 1) {
      hn::StoreU(hn::TruncateTo(bytes, hn::BitCast(words, value)), bytes, shed + pair);
    } else if (level.pair_size == 2) {
      hn::StoreU(hn::BitCast(two_bytes, hn::TruncateTo(halves, hn::BitCast(words, value))),
                 two_bytes, shed + 2 * pair);
    }
    hn::Store(hn::ShiftRightSame(value, 8 * level.pair_size), ints, joined + pair);
  }
  return pair;
}

HWY_NOINLINE inline int split_pairs(Team /*team*/, std::int32_t* numbers,
                                    const std::int32_t* joined, const std::uint8_t* shed,
                                    ntruprime::Level level) {
  constexpr int lanes = HWY_MAX_BYTES / 4;
  const hn::ScalableTag<std::uint32_t> words;
  const hn::Rebind<std::uint8_t, decltype(words)> bytes;
  const hn::Rebind<std::uint16_t, decltype(words)> halves;
  const hn::Repartition<std::uint8_t, decltype(halves)> two_bytes;
  const auto range = hn::Set(words, level.range);
  const auto reciprocal = hn::Set(words, level.reciprocal);
  const auto divide = [&](hn::Vec<decltype(words)> x) HWY_ATTR {
    const auto even = hn::BitCast(words, hn::MulEven(x, reciprocal));
    const auto odd = hn::BitCast(words, hn::MulEven(hn::Shuffle2301(x), reciprocal));
    return hn::ShiftRightSame(hn::OddEven(odd, hn::Shuffle2301(even)), level.shift - 32);
  };
  int pair = 0;
  for (; pair + lanes <= level.pairs(); pair += lanes) {
    auto value =
        hn::ShiftLeftSame(hn::Load(words, reinterpret_cast<const std::uint32_t*>(joined) + pair),
                          8 * level.pair_size);
    if (level.pair_size == 1) {
      value |= hn::PromoteTo(words, hn::LoadU(bytes, shed + pair));
    } else if (level.pair_size == 2) {
      value |= hn::PromoteTo(words, hn::BitCast(halves, hn::LoadU(two_bytes, shed + 2 * pair)));
    }
    const auto high = divide(value);
    hn::StoreInterleaved2(value - high * range, high - divide(high) * range, words,
                          reinterpret_cast<std::uint32_t*>(numbers) + 2 * pair);
  }
  return pair;
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
