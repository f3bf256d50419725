// The samplers of FIPS 204, section 7.3, as consumers of SHAKE blocks (primitives/sponge_stage.h).
// They gather their output into words, since a GPU thread's stores are not coalesced.
#pragma once

#include <cstdint>

#include "core/primitives/ct.h"
#include "core/primitives/packing.h"
#include "core/primitives/words.h"
#include "core/schemes/mldsa/params.h"

namespace latcrypt::mldsa {

// Algorithm 30, RejNTTPoly. Its input is public.
struct UniformSampler {
  struct alignas(16) Four {
    std::int32_t of[4];
  };

  StoredNtt* to;
  int count;
  Four latest;

  template <int Rate, class Squeezed>
  LC_HD bool take(const Squeezed& block) {
    static_assert(Rate % 3 == 0, "no candidate straddles two blocks");
    if constexpr (Squeezed::samples) {
      count = block.template append_below_vartime<Rate, q, n>(to->entries.values, count);
      return count == n;
    }
    UniformSampler self = *this;  // a copy stays in registers
    LC_DEVICE_UNROLL
    for (int word = 0; word < Rate; word += 3) {
      LC_UNROLL
      for (int bit = 0; bit < 3 * 64; bit += 24) {
        std::uint64_t bits = block[word + bit / 64] >> (bit % 64);
        if (bit % 64 > 64 - 24) {
          bits |= block[word + bit / 64 + 1] << (64 - bit % 64);
        }
        self.offer_vartime(static_cast<std::int32_t>(bits & 0x7fffff));
      }
    }
    *this = self;
    return count == n;
  }

  LC_HD void offer_vartime(std::int32_t candidate) {
    if (candidate < q && count < n) {
      latest = {{latest.of[1], latest.of[2], latest.of[3], candidate}};
      if (++count % 4 == 0) {
        *reinterpret_cast<Four*>(to->entries.values + count - 4) = latest;
      }
    }
  }
};

// Algorithm 31, RejBoundedPoly. It writes eta - s, four bits for each coefficient.
template <class P>
struct BoundedSampler {
  WordWriter out;

  template <int Rate, class Squeezed>
  LC_HD bool take(const Squeezed& block) {
    BoundedSampler self = *this;
    LC_DEVICE_UNROLL
    for (int word = 0; word < Rate; ++word) {
      if (self.out.bits < 4 * n) {
        self.offer(block[word]);
      }
    }
    *this = self;
    return out.bits >= 4 * n;
  }

  LC_HD void offer(std::uint64_t nibbles) {
    std::uint64_t kept = 0;
    int kept_bits = 0;
    LC_ROLLED
    for (int i = 0; i < 16; ++i, nibbles <<= 4) {  // from the last, so that the first ends lowest
      const auto nibble = static_cast<std::int32_t>(nibbles >> 60);
      // Public: a rejected candidate says nothing about the accepted ones.
      const std::int32_t accepted = ct::declassify(ct::less(nibble, P::eta == 2 ? 15 : 9));
      const std::int32_t value = P::eta == 2 ? nibble - 5 * (nibble * 13 >> 6) : nibble;  // mod 5
      kept = kept << (accepted & 4) | static_cast<std::uint32_t>(value & accepted);
      kept_bits += accepted & 4;
    }
    out.append(kept, kept_bits);
  }
};

// The challenge c, a bit per coefficient.
struct alignas(8) Challenge {
  std::uint8_t nonzero[n / 8];
  std::uint8_t negative[n / 8];
};

// Algorithm 29, SampleInBall. The position j decides no address, so the bits stay in registers,
// unless the challenge is Public and a CPU's vector code samples it.
template <class P, bool Public = false>
struct BallSampler {
  static_assert(P::tau <= 64, "position i is always in the last word");

  Challenge* to;
  int placed;
  bool started;
  std::uint64_t signs;
  std::uint64_t nonzero[4];
  std::uint64_t negative[4];

  template <int Rate, class Squeezed>
  LC_HD bool take(const Squeezed& block) {
    BallSampler self = *this;
    LC_DEVICE_UNROLL
    for (int word = 0; word < Rate; ++word) {
      std::uint64_t bits = block[word];
      if (word == 0 && !self.started) {
        self.signs = bits;
        self.started = true;
        continue;
      }
      LC_ROLLED
      for (int i = 0; i < 8 && self.placed < P::tau; ++i, bits >>= 8) {
        self.template offer<(Public && Squeezed::samples)>(static_cast<int>(bits & 255));
      }
    }
    *this = self;
    LC_UNROLL
    for (int word = 0; word < 4; ++word) {
      store_word(to->nonzero + 8 * word, nonzero[word]);
      store_word(to->negative + 8 * word, negative[word]);
    }
    return placed == P::tau;
  }

  template <bool ByAddress>
  LC_HD void offer(int j) {
    const int i = n - P::tau + placed;
    // Public: a rejected byte says nothing about the accepted ones.
    if (ct::declassify(j > i)) {
      return;
    }
    const std::uint64_t sign = 0 - (signs >> placed & 1);
    std::uint64_t was_nonzero = 0;
    std::uint64_t was_negative = 0;
    LC_UNROLL
    for (int step = 0; step < (ByAddress ? 1 : 4); ++step) {
      const int word = ByAddress ? j >> 6 : step;
      const std::uint64_t bit = static_cast<std::uint64_t>(j >> 6 == word) << (j & 63);
      was_nonzero |= nonzero[word] & bit;
      was_negative |= negative[word] & bit;
      nonzero[word] |= bit;
      negative[word] = (negative[word] & ~bit) | (sign & bit);
    }
    // c[i] was 0 and takes the old c[j], which is that same 0 if j = i.
    nonzero[3] |= (was_nonzero >> (j & 63)) << (i & 63);
    negative[3] |= (was_negative >> (j & 63)) << (i & 63);
    ++placed;
  }
};

template <class P, bool Public = false>
LC_HD BallSampler<P, Public> ball_sampler(Challenge& to) {
  return {&to, 0, false, 0, {}, {}};
}

template <class Team>
LC_HD void transform_challenge(Team team, NttPoly<Team>& c_hat, const Challenge& challenge) {
  Poly<Team> c;
  Poly<Team> negative;
  unpack<1>(team, c, challenge.nonzero);
  unpack<1>(team, negative, challenge.negative);
  team.template each<n>([&](At i) { c[i] -= 2 * negative[i]; });
  ntt(team, c_hat, c);
}

}  // namespace latcrypt::mldsa
