// The warp's twin of core/ring/toeplitz.h, on tensor cores, in signed 8-bit digits.
//
// Row 128 T + 16 c + r of the result is entry (r, c) of tile T. Step s adds to each tile the
// product of a 16 x 32 matrix with vector[r + 16 + 32 s - t] at (r, t), which all tiles share, and
// one with diagonal 128 T + 16 c - 16 - 32 s + t at (t, c). So both operands are read straight from
// byte arrays in the exchange, whatever the key: lane 4 g + h takes t = 8 h to 8 h + 7.
#pragma once

#include <cstdint>

#include "core/ring/toeplitz.h"
#include "cuda/warp/team.h"

namespace latcrypt::warp {

// The exchange must have room for N + 64 bytes for each digit of the vector, and 2 N + 16 for each
// of the matrix.
template <std::int32_t MatrixBound, std::int32_t VectorBound, int N>
LC_HD void apply(Team team, Share<Team, N>& out, const ring::Toeplitz<Team, N>& matrix,
                 const Share<Team, N>& vector) {
  constexpr int vector_limbs = ring::limbs_for<8>(VectorBound);
  constexpr int matrix_limbs = ring::limbs_for<8>(MatrixBound);
  constexpr int vector_room = N + 64;      // entry j is at N + 31 - j, between zeros
  constexpr int matrix_room = 2 * N + 16;  // diagonal d is at N + 16 + d; the rest meets zeros
  constexpr int tiles = N / 128;
  const int n = matrix.n;
  auto* vectors = reinterpret_cast<std::uint8_t*>(team.exchange_words);
  std::uint8_t* matrices = vectors + vector_limbs * vector_room;
  const auto digit = [](std::int32_t value, int limb) {
    return static_cast<std::uint8_t>(ring::limb_of<8>(value, limb));
  };

  LC_UNROLL
  for (int limb = 0; limb < vector_limbs; ++limb) {
    std::uint8_t* to = vectors + limb * vector_room;
    to[team.lane()] = to[N + 32 + team.lane()] = 0;
    team.each<N>([&](At i) { to[N + 31 - i.index] = digit(vector[i], limb); });
  }
  LC_UNROLL
  for (int limb = 0; limb < matrix_limbs; ++limb) {
    std::uint8_t* to = matrices + limb * matrix_room + N + 16;
    team.each<N>([&](At i) {
      to[i.index] = digit(matrix.lower[i], limb);
      if (i.index < n) {
        to[i.index - n] = digit(matrix.upper[i], limb);
      }
    });
  }
  barrier();

  const int g = team.lane() / 4;
  const int h = team.lane() % 4;
  const int start = N + 7 + 8 * h - g;  // of row g + 8; row g follows
  Quad sums[tiles] = {};
  constexpr int heaviest = vector_limbs + matrix_limbs < 5 ? vector_limbs + matrix_limbs - 2 : 3;
  LC_ROLLED
  for (int weight = heaviest; weight >= 0; --weight) {  // Horner's rule in 256
    LC_UNROLL
    for (int i = 0; i < 4 * tiles; ++i) {
      sums[i / 4].of[i % 4] <<= 8;
    }
    LC_ROLLED
    for (int m = weight < vector_limbs ? 0 : weight - vector_limbs + 1;
         m < matrix_limbs && m <= weight; ++m) {
      const std::uint8_t* rows = vectors + (weight - m) * vector_room + start / 4 * 4;
      const std::uint8_t* columns = matrices + m * matrix_room + N + 16 * g + 8 * h;
      for (int done = 0; done < n + 15; done += 32) {
        std::uint32_t words[5];
        LC_UNROLL
        for (int i = 0; i < 5; ++i) {
          words[i] = load_word<std::uint32_t>(rows - done + 4 * i);
        }
        const auto bytes = [&](int i) {
          return funnel_shift(words[i], words[i + 1], start % 4 * 8);
        };
        const std::uint32_t left[4] = {bytes(2), bytes(0), bytes(3), bytes(1)};
        std::uint64_t right[tiles];
        LC_UNROLL
        for (int tile = 0; tile < tiles; ++tile) {
          right[tile] = load_word<std::uint64_t>(columns - done + 128 * tile);
        }
        multiply_tiles(sums, left, right, tiles);
      }
    }
  }
  barrier();

  LC_UNROLL
  for (int i = 0; i < 4 * tiles; ++i) {
    team.exchange(128 * (i / 4) + 16 * (2 * h + i % 2) + g + 8 * (i % 4 / 2)) =
        sums[i / 4].of[i % 4];
  }
  barrier();
  team.each<N>([&](At i) { out[i] = i.index < n ? team.exchange(i.index) : 0; });
  barrier();
}

}  // namespace latcrypt::warp
