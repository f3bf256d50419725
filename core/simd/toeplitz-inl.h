// The vector twin of ring/toeplitz.h. This file chooses the digits, and toeplitz.cpp multiplies.
#if defined(LATCRYPT_SIMD_TOEPLITZ_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_TOEPLITZ_INL_H
#undef LATCRYPT_SIMD_TOEPLITZ_INL_H
#else
#define LATCRYPT_SIMD_TOEPLITZ_INL_H
#endif

#include <algorithm>
#include <cstdint>

#include "core/ring/toeplitz.h"
#include "core/simd/team-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {
namespace toeplitz {

// The least size from n on that halves down to 3, 4 or 5 vectors of T.
template <class T>
constexpr int padded_size(int n) {
  int unit = HWY_MAX_BYTES / sizeof(T);
  while (5 * unit < n) {
    unit *= 2;
  }
  return n <= 3 * unit ? 3 * unit : (n <= 4 * unit ? 4 * unit : 5 * unit);
}

// One 16-bit digit of each entry of an operand.
struct Digit {
  int limb;
  int headroom;  // how often it can double before the product goes wrong
};

constexpr Digit digit_of(std::int32_t bound, int limb, int bits) {
  if (bits <= 16) {
    return {limb, 32};  // it may as well wrap around
  }
  int headroom = 0;
  for (std::int64_t most = limb == 0 ? bound : (bound >> 16) + 1;
       headroom < 16 && 2 * most <= INT16_MAX; most *= 2) {
    ++headroom;
  }
  return {limb, headroom};
}

// The arrays have room for `capacity` values, a multiple of 128.
struct Operands {
  int n;
  int capacity;
  int bits;
  const std::int32_t* lower;
  const std::int32_t* upper;
  const std::int32_t* vector;
};

// In 16-bit digits. It is enough for bytes too.
constexpr int scratch_size(int n) { return 11 * padded_size<std::int16_t>(n); }

// out = the product of these digits, and 0 from n on. It may be one of the operands.
void multiply(std::int32_t* out, const Operands& in, Digit of_matrix, Digit of_vector,
              std::int16_t* scratch);

// The same in digits of 8 bits, for entries up to byte_bound in size and products of two up to
// term_bound. False, with nothing done, if the processor cannot multiply those or hold their sums.
constexpr std::int32_t byte_bound = 15;
bool multiply_bytes(std::int32_t* out, const Operands& in, std::int32_t term_bound,
                    std::int16_t* scratch);

}  // namespace toeplitz

template <std::int32_t MatrixBound, std::int32_t VectorBound, int N>
HWY_NOINLINE void apply(Team team, Share<Team, N>& out, const ring::Toeplitz<Team, N>& matrix,
                        const Share<Team, N>& vector) {
  constexpr bool wide_matrix = ring::limbs_for<16>(MatrixBound) > 1;
  constexpr bool wide_vector = ring::limbs_for<16>(VectorBound) > 1;
  alignas(64) std::int16_t scratch[toeplitz::scratch_size(N)];
  const toeplitz::Operands in{matrix.n,           N,           matrix.bits, matrix.lower.slots,
                              matrix.upper.slots, vector.slots};
  if constexpr (std::max(MatrixBound, VectorBound) <= toeplitz::byte_bound) {
    if (toeplitz::multiply_bytes(out.slots, in, MatrixBound * VectorBound, scratch)) {
      return;
    }
  }
  const auto multiply = [&](Share<Team, N>& to, int m, int v) {
    const int bits = matrix.bits - 16 * (m + v);
    toeplitz::multiply(to.slots, in, toeplitz::digit_of(MatrixBound, m, bits),
                       toeplitz::digit_of(VectorBound, v, bits), scratch);
  };
  if constexpr (wide_matrix || wide_vector) {
    if (matrix.bits > 16) {
      // The product of two high digits would be a multiple of 2^32.
      Share<Team, N> high[2] = {};
      if constexpr (wide_matrix) {
        multiply(high[0], 1, 0);
      }
      if constexpr (wide_vector) {
        multiply(high[1], 0, 1);
      }
      multiply(out, 0, 0);
      team.each<N>([&](At i) {
        const auto wrap = [i](const Share<Team, N>& p) { return static_cast<std::uint32_t>(p[i]); };
        out[i] = static_cast<std::int32_t>(wrap(out) + ((wrap(high[0]) + wrap(high[1])) << 16));
      });
      return;
    }
  }
  multiply(out, 0, 0);
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
