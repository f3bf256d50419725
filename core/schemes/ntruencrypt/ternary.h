// Makes sparse polynomials from lists of positions. Every candidate meets every word of a bit set,
// so neither a position nor a rejection decides a branch or an address. That matters most when
// decrypting, where the list depends on what an attacker's ciphertext decrypted to.
#pragma once

#include <cstdint>

#include "core/schemes/ntruencrypt/params.h"

namespace latcrypt::ntruencrypt {

template <class Team, int N>
class Positions {
 public:
  // A negative candidate is skipped. The others are below N.
  LC_HD Positions(Team team, const std::int16_t* candidates, int count)
      : team_(team), candidates_(candidates), count_(count) {}

  // A mask of whether the list has run out too early.
  [[nodiscard]] LC_HD std::int32_t exhausted() const { return exhausted_; }

  // Takes the next `weight` distinct positions. The first `leading` add `sign`, the rest -sign.
  LC_HD void add_ternary(Share<Team, N>& poly, int leading, int weight, std::int32_t sign) {
    outlined(team_, [&] {
      Share<Team, words> seen{};
      Share<Team, words> first{};
      Share<Team, words> all{};
      const std::int32_t start = next_;
      std::int32_t next = 0;
      std::int32_t taken = 0;
      LC_ROLLED
      for (int k = 0; k < count_; ++k) {
        const std::int32_t position = candidates_[k];
        const std::int32_t bit =
            1 << (position >> log_words & 31) & ct::opaque(~ct::negative(position | (k - start)));
        const std::int32_t early = ct::opaque(ct::less(taken, leading));
        const std::int32_t open = ct::opaque(ct::less(taken, weight));
        std::int32_t fresh = 0;
        team_.template each<words>([&](At w) {
          const std::int32_t own = bit & ct::negative((w.index ^ (position & (words - 1))) - 1);
          fresh |= own & ~seen[w];
          seen[w] |= own;
          first[w] |= own & early;
          all[w] |= own & open;
        });
        taken += ct::opaque(static_cast<std::int32_t>(team_.any(fresh)));
        next -= open;
      }
      next_ = next;
      exhausted_ |= ct::less(taken, weight);
      LC_DEVICE_UNROLL
      for (int b = 0; b < N / words; ++b) {
        team_.template each<words>([&](At w) {
          poly[At{b * words + w.index, b * words / Team::size + w.slot}] +=
              sign * (2 * (first[w] >> b & 1) - (all[w] >> b & 1));
        });
      }
    });
  }

  // The next polynomial of this form. In each factor, the first half of the positions get `sign`.
  LC_HD void take(Share<Team, N>& poly, const Params& p, Form form, std::int32_t sign) {
    Share<Team, N> first{};
    poly = {};
    LC_ROLLED
    for (int factor = 0; factor < form.factors(); ++factor) {
      if (factor == 1) {
        first = poly;
        poly = {};
      } else if (factor == 2) {
        p.multiply<small>(team_, poly, first, poly);
        team_.template each<N>([&](At i) { poly[i] = lifted(poly[i]); });
      }
      add_ternary(poly, form.d(factor), 2 * form.d(factor), sign);
    }
  }

 private:
  // Position i is bit i / words of word i % words, which the lane with coefficient i holds.
  static constexpr int log_words = N <= 1024 ? 5 : 6;
  static constexpr int words = 1 << log_words;

  Team team_;
  const std::int16_t* candidates_;
  int count_;
  std::int32_t next_ = 0;  // secret
  std::int32_t exhausted_ = 0;
};

}  // namespace latcrypt::ntruencrypt
