// Interleaved Montgomery multiplication modulo M = x^n - 1 or x^n + 1 (Yüce Tok, Algorithms 13 and
// 19, as corrected in docs/polymul.md). The radix is x^w, for digits of w coefficients.
#pragma once

#include <cstdint>

#include "lab/polymul/stages/schoolbook.h"

namespace latcrypt::polymul {

struct Montgomery : Products {
  Schoolbook digits;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    const int n = ring.n;
    const int w = digits.digit_width();
    std::int64_t* sums = digits.sums[item];
    // C = (C + Q M) / x^w. Since -1 / M is 1 or -1 modulo x^w, Q is C's low digit or its negative.
    // The division is free: the next C starts a digit further on.
    digits.multiply(team, mod, item, a + ring.at(item), b + ring.at(item), [&](int start) {
      spread(team, w,
             [&](int k) { sums[start + n + k] += ring.constant * mod.reduce(sums[start + k]); });
    });
    // Out of Montgomery's form: times x^(n + rest), for the whole digits that were divided out.
    const int rest = round_up(n, w) - n;
    const std::int64_t* last = sums + n + rest;
    std::int32_t* out = c + ring.at(item);
    spread(team, n - rest,
           [&](int k) { out[rest + k] = mod.lift(ring.constant * mod.reduce(last[k])); });
    spread(team, rest, [&](int k) { out[k] = mod.reduce(last[n - rest + k]); });
  }
};

template <class Exec>
void multiply_by_montgomery(Exec& x, const Products& products) {
  teams(x, products.count, Montgomery{products, Schoolbook(x, products, products.ring.n)});
}

}  // namespace latcrypt::polymul
