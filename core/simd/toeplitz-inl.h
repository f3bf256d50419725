// The vector twin of ring/toeplitz.h. A lane sums one row, two columns at a time. Columns that lie
// a vector apart share their diagonals, so a block of 4 x 4 products takes only seven loads.
#if defined(LATCRYPT_SIMD_TOEPLITZ_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_TOEPLITZ_INL_H
#undef LATCRYPT_SIMD_TOEPLITZ_INL_H
#else
#define LATCRYPT_SIMD_TOEPLITZ_INL_H
#endif

#include <cstdint>

#include "core/ring/toeplitz.h"
#include "core/simd/team-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {

// The twin of primitives/outlined.h, which compiles the step for this target.
template <class F>
[[gnu::flatten]] HWY_NOINLINE void outlined(Team /*team*/, F f) {
  f();
}

template <int N>
HWY_NOINLINE void multiply_digits(Team /*team*/, int n, std::uint32_t* out,
                                  const ring::Digits<N>& in) {
  const hn::ScalableTag<std::int32_t> ints;
  const hn::ScalableTag<std::int16_t> shorts;
  using Vec = hn::Vec<decltype(ints)>;
  constexpr int lanes = HWY_MAX_BYTES / 4;
  constexpr int side = 4;

  alignas(64) std::int32_t pairs[2 * N];  // a row's entries in columns j and j + 1
  for (int i = 1; i < 2 * N; ++i) {
    pairs[i] = (in.diagonals[i] & 0xffff) | in.diagonals[i - 1] * 0x10000;
  }
  const auto* vector = reinterpret_cast<const std::uint8_t*>(in.vector);
  for (int row = 0; row < n; row += side * lanes) {
    Vec sums[side][2] = {};
    for (int block = 0; block < n; block += side * lanes) {
      for (int j = block; j < block + lanes; j += 2) {
        Vec factors[side];
        LC_UNROLL
        for (int m = 0; m < side; ++m) {
          factors[m] = hn::Set(ints, load_word<std::int32_t>(vector + 2 * (j + m * lanes)));
        }
        LC_UNROLL
        for (int apart = 1 - side; apart < side; ++apart) {
          const auto entries =
              hn::BitCast(shorts, hn::LoadU(ints, pairs + N + row - j + apart * lanes));
          LC_UNROLL
          for (int m = 0; m < side; ++m) {
            if (const int k = apart + m; k >= 0 && k < side) {
              sums[k][0] = hn::ReorderWidenMulAccumulate(
                  ints, entries, hn::BitCast(shorts, factors[m]), sums[k][0], sums[k][1]);
            }
          }
        }
      }
    }
    LC_UNROLL
    for (int k = 0; k < side; ++k) {
      hn::Store(hn::RearrangeToOddPlusEven(sums[k][0], sums[k][1]), ints,
                reinterpret_cast<std::int32_t*>(out) + row + k * lanes);
    }
  }
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
