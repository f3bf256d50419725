// The twin of ring/binary.h's product, by carry-less multiplication.
#if defined(LATCRYPT_SIMD_BINARY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_BINARY_INL_H
#undef LATCRYPT_SIMD_BINARY_INL_H
#else
#define LATCRYPT_SIMD_BINARY_INL_H
#endif

#include <cstdint>

#include "core/ring/binary.h"
#include "core/simd/team-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {

// A pair of blocks, of 128 bits each, takes three products of words, by Karatsuba's method.
template <int N>
HWY_NOINLINE void multiply_packed(Team /*team*/, ring::PackedBits<2 * N>& out,
                                  const ring::PackedBits<N>& a, const ring::PackedBits<N>& b) {
  constexpr int blocks = N / 128;
  const hn::Full128<std::uint64_t> d;
  const auto sum_of_halves = [](auto block) HWY_ATTR { return block ^ hn::Shuffle01(block); };
  auto carry = hn::Zero(d);
  LC_UNROLL
  for (int k = 0; k < 2 * blocks - 1; ++k) {
    auto low = hn::Zero(d);
    auto high = low;
    auto middle = low;
    LC_UNROLL
    for (int i = 0; i < blocks; ++i) {
      if (k - i >= 0 && k - i < blocks) {
        const auto x = hn::Load(d, a.words + 2 * i);
        const auto y = hn::Load(d, b.words + 2 * (k - i));
        low ^= hn::CLMulLower(x, y);
        high ^= hn::CLMulUpper(x, y);
        middle ^= hn::CLMulLower(sum_of_halves(x), sum_of_halves(y));
      }
    }
    middle ^= low ^ high;
    hn::Store(carry ^ low ^ hn::ShiftLeftLanes<1>(d, middle), d, out.words + 2 * k);
    carry = high ^ hn::ShiftRightLanes<1>(d, middle);
  }
  hn::Store(carry, d, out.words + 4 * blocks - 2);
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
