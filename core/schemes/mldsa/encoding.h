// The encodings of FIPS 204, section 7.1, beyond plain packing.
#pragma once

#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/packing.h"
#include "core/schemes/mldsa/params.h"

namespace latcrypt::mldsa {

// Algorithm 17, BitPack: stores top - w.
template <int Bits, class Team>
LC_HD void pack_below(Team team, std::uint8_t* to, const Poly<Team>& w, std::int32_t top) {
  Poly<Team> flipped;
  team.template each<n>([&](At i) { flipped[i] = top - w[i]; });
  pack<Bits>(team, to, flipped);
}

// Algorithm 19, BitUnpack.
template <int Bits, class Team>
LC_HD void unpack_below(Team team, Poly<Team>& w, const std::uint8_t* from, std::int32_t top) {
  unpack<Bits>(team, w, from);
  team.template each<n>([&](At i) { w[i] = top - w[i]; });
}

// The hint h, a bit per coefficient.
template <class P>
struct alignas(8) Hint {
  std::uint8_t rows[P::k][n / 8];
};

// Algorithm 20, HintBitPack, for a hint of weight at most omega that is being published.
template <class P>
LC_HD void encode_hint_vartime(std::uint8_t* y, const Hint<P>& h) {
  int index = 0;
  for (int i = 0; i < P::k; ++i) {
    for (int j = 0; j < n; j += 64) {
      for (auto bits = load_word<std::uint64_t>(h.rows[i] + j / 8); bits != 0; bits &= bits - 1) {
        LC_BOUND(index < P::omega);
        y[index++] = static_cast<std::uint8_t>(j + trailing_zeros(bits));
      }
    }
    y[P::omega + i] = static_cast<std::uint8_t>(index);
  }
  for (; index < P::omega; ++index) {
    y[index] = 0;
  }
}

// Algorithm 21, HintBitUnpack: false unless y is the one encoding of a hint.
template <class P>
LC_HD bool decode_hint_vartime(Hint<P>& h, const std::uint8_t* y) {
  int index = 0;
  for (int i = 0; i < P::k; ++i) {
    const int end = y[P::omega + i];
    if (end < index || end > P::omega) {
      return false;
    }
    int previous = -1;
    std::uint64_t words[n / 64] = {};
    for (; index < end; ++index) {
      const int j = y[index];
      if (j <= previous) {
        return false;
      }
      previous = j;
      LC_UNROLL
      for (int word = 0; word < n / 64; ++word) {
        words[word] |= static_cast<std::uint64_t>(j / 64 == word) << j % 64;
      }
    }
    LC_UNROLL
    for (int word = 0; word < n / 64; ++word) {
      store_word(h.rows[i] + 8 * word, words[word]);
    }
  }
  for (; index < P::omega; ++index) {
    if (y[index] != 0) {
      return false;
    }
  }
  return true;
}

}  // namespace latcrypt::mldsa
