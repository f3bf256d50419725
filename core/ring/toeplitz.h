// The product of a Toeplitz matrix and a vector, in portable code. Each back end has a twin.
#pragma once

#include <concepts>
#include <cstdint>

#include "core/primitives/outlined.h"

namespace latcrypt::ring {

// The n x n matrix whose entry (k, j) is lower[k - j] for k >= j, and upper[n + k - j] otherwise.
template <class Team, int N>
struct Toeplitz {
  int n;
  const Share<Team, N>& lower;
  const Share<Team, N>& upper;
  int bits;  // with 16 or fewer wanted, a product may come out reduced into 16 bits
};

// How many signed digits of Bits bits it takes to write every number up to `bound` in size.
template <int Bits>
LC_HD constexpr int limbs_for(std::int64_t bound) {
  int limbs = 1;
  for (std::int64_t most = (1 << (Bits - 1)) - 1; most < bound && limbs * Bits < 32; ++limbs) {
    most += ((1 << (Bits - 1)) - 1LL) << (limbs * Bits);
  }
  return limbs;
}

// Digit number `limb`, from the lowest, in the low bits of the result.
template <int Bits>
LC_HD constexpr std::uint32_t limb_of(std::int32_t value, int limb) {
  constexpr std::uint32_t halves = Bits == 8 ? 0x80808080 : 0x80008000;
  return ((static_cast<std::uint32_t>(value) + halves) ^ halves) >> (limb * Bits);
}

// One 16-bit digit of each operand. Entries past n are 0.
template <int N>
struct alignas(64) Digits {
  std::int16_t vector[N];
  std::int16_t diagonals[2 * N];  // entry (k, j) is at N + k - j
};

// out[k] = row k times the vector, modulo 2^32, for k below n at least.
template <int N>
[[gnu::noinline]] void multiply_digits(Solo /*team*/, int n, std::uint32_t* out,
                                       const Digits<N>& in) {
  // Each row becomes a dot product of whole vectors, and a loop takes four that lie far apart. GCC
  // would vectorize a single one across the rows, and clang would leave neighbours scalar.
  const int length = (n + 15) / 16 * 16;
  const int step = (n + 3) / 4;
  alignas(64) std::int16_t reversed[N];
  for (int j = 0; j < length; ++j) {
    reversed[j] = in.vector[length - 1 - j];
  }
  for (int k = 0; k < step; ++k) {
    const std::int16_t* row = in.diagonals + N + k - (length - 1);
    std::uint32_t first = 0, second = 0, third = 0, fourth = 0;
    for (int j = 0; j < length; ++j) {
      const std::int32_t factor = reversed[j];
      first += static_cast<std::uint32_t>(factor * row[j]);
      second += static_cast<std::uint32_t>(factor * row[j + step]);
      third += static_cast<std::uint32_t>(factor * row[j + 2 * step]);
      fourth += static_cast<std::uint32_t>(factor * row[j + 3 * step]);
    }
    out[k] = first;
    out[k + step] = second;
    out[k + 2 * step] = third;
    out[k + 3 * step] = fourth;
  }
}

template <int MatrixLimbs, int VectorLimbs, class Team, int N>
void apply_in_digits(Team team, Share<Team, N>& out, const Toeplitz<Team, N>& matrix,
                     const Share<Team, N>& vector) {
  outlined(team, [&] {
    const int n = matrix.n;
    Digits<N> digits{};
    alignas(64) std::uint32_t sum[N] = {};
    alignas(64) std::uint32_t product[N];
    // The product of two high digits would be a multiple of 2^32.
    for (int m = 0; m < MatrixLimbs; ++m) {
      for (int v = 0; v < VectorLimbs && m + v < 2; ++v) {
        for (int i = 0; i < n; ++i) {
          digits.vector[i] = static_cast<std::int16_t>(limb_of<16>(vector.slots[i], v));
          digits.diagonals[N + i] =
              static_cast<std::int16_t>(limb_of<16>(matrix.lower.slots[i], m));
        }
        for (int i = 1; i < n; ++i) {
          digits.diagonals[N + i - n] =
              static_cast<std::int16_t>(limb_of<16>(matrix.upper.slots[i], m));
        }
        multiply_digits(team, n, product, digits);
        for (int k = 0; k < n; ++k) {
          sum[k] += product[k] << (16 * (m + v));
        }
      }
    }
    team.template each<N>([&](At i) { out[i] = static_cast<std::int32_t>(sum[i.index]); });
  });
}

// out = matrix * vector modulo 2^bits, for entries up to MatrixBound and VectorBound in size. N is
// a multiple of 128. The vector is 0 from n on, and so is `out`, which may be one of the inputs.
template <std::int32_t MatrixBound, std::int32_t VectorBound, std::derived_from<Solo> Team, int N>
void apply(Team team, Share<Team, N>& out, const Toeplitz<Team, N>& matrix,
           const Share<Team, N>& vector) {
  apply_in_digits<limbs_for<16>(MatrixBound), limbs_for<16>(VectorBound)>(team, out, matrix,
                                                                          vector);
}

}  // namespace latcrypt::ring
