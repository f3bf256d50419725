// Coefficients in [0, 2^Bits) to and from bytes, least significant bit first (FIPS 204,
// Algorithms 16 and 18). For every team, `pack` needs a place aligned to 4 bytes.
#pragma once

#include <concepts>
#include <cstdint>

#include "core/primitives/team.h"
#include "core/primitives/words.h"

namespace latcrypt {

// 32 coefficients fill Bits words, so the shifts of an unrolled group are constants.

template <int Bits, std::derived_from<Solo> Team, int N>
[[gnu::noinline]] void pack(Solo /*team*/, std::uint8_t* __restrict to,
                            const Share<Team, N>& poly) {
  for (int group = 0; group < N; group += 32) {
    std::uint64_t pending = 0;
    LC_UNROLL
    for (int i = 0; i < 32; ++i) {
      const int shift = i * Bits % 32;
      pending |= std::uint64_t{static_cast<std::uint32_t>(poly.slots[group + i])} << shift;
      if (shift + Bits >= 32) {
        store_word(to, static_cast<std::uint32_t>(pending));
        to += 4;
        pending >>= 32;
      }
    }
  }
}

template <int Bits, std::derived_from<Solo> Team, int N>
[[gnu::noinline]] void unpack(Solo /*team*/, Share<Team, N>& poly,
                              const std::uint8_t* __restrict from) {
  for (int group = 0; group < N; group += 32, from += 4 * Bits) {
    LC_UNROLL
    for (int i = 0; i < 32; ++i) {
      const int shift = i * Bits % 32;
      const std::uint8_t* word = from + i * Bits / 32 * 4;
      const std::uint64_t bits =
          shift + Bits > 32 ? load_word<std::uint64_t>(word) : load_word<std::uint32_t>(word);
      poly.slots[group + i] = static_cast<std::int32_t>(bits >> shift & ((1U << Bits) - 1));
    }
  }
}

}  // namespace latcrypt
