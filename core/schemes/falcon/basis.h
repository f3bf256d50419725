// What key generation and the loading of a key both do with the secret basis (f, g, F, G).
#pragma once

#include <cstdint>

#include "core/schemes/falcon/encoding.h"

namespace latcrypt::falcon {

// The basis, in the order f, g, F, G, with the public key and the basis's Fourier transforms.
template <class P>
struct Basis {
  Stored<P::n> polys[4];
  Stored<P::n> h;
  Complex values[4][P::n / 2];
};

template <class P, class Team>
LC_HD void ntt_of(Team team, NttPoly<P, Team>& out, const Stored<P::n>& from) {
  Poly<P, Team> p;
  team.template each<P::n>([&](At i) { p[i] = from[i]; });
  ntt(team, out, p);
}

// A mask: whether the polynomial has no inverse modulo q.
template <class P, class Team>
LC_HD std::int32_t singular(Team team, const NttPoly<P, Team>& p) {
  using Rq = typename P::Rq;
  std::int32_t zero = 0;
  team.template each<P::n>(
      [&](At i) { zero |= ~ct::differ(Rq::canonical(Rq::montgomery_reduce(p.entries[i])), 0); });
  return zero;
}

// h = g / f modulo q. Returns a mask: whether f has no inverse.
template <class P, class Team>
LC_HD std::int32_t derive_h(Team team, Basis<P>& basis, NttPoly<P, Team>& h_hat) {
  using Rq = typename P::Rq;
  NttPoly<P, Team> other;
  ntt_of<P>(team, other, basis.polys[0]);
  ntt_of<P>(team, h_hat, basis.polys[1]);
  const std::int32_t wrong = singular<P>(team, other);
  team.template each<P::n>([&](At i) {
    h_hat.entries[i] = Rq::divide(h_hat.entries[i], other.entries[i]);
    other.entries[i] = Rq::montgomery_reduce(h_hat.entries[i]);
  });
  Poly<P, Team> h;
  inverse_ntt(team, h, other);
  team.template each<P::n>([&](At i) { basis.h[i] = h[i]; });
  team.sync();
  return wrong;
}

template <class P, class Team>
LC_HD void write_public_key(Team team, std::uint8_t* to, const Basis<P>& basis) {
  if (team.lane() == 0) {
    to[0] = P::public_key_header;
  }
  write_fields<h_bits>(team, to + 1, basis.h.values, P::n);
}

// Fills in the transforms. Returns a mask: whether a coefficient is too large for its encoding, in
// which the most negative value is forbidden, or f G - g F is not q.
template <class P, class Team>
LC_HD std::int32_t transform_and_check(Team team, Basis<P>& basis) {
  std::int32_t wrong = 0;
  LC_ROLLED
  for (int which = 0; which < 4; ++which) {
    const std::int32_t* poly = basis.polys[which].values;
    const std::int32_t limit = 1 << ((which < 2 ? P::small_bits : capital_bits) - 1);
    ring::fft_of(team, basis.values[which], P::log_n, [&](int j) {
      wrong |= ct::reaches(poly[j], limit);
      return real(poly[j]);
    });
  }
  // An integer polynomial that is smaller than 1 at every root is 0, and rounding errs far less.
  spread(team, P::n / 2, [&](int j) {
    const Complex difference = basis.values[0][j] * basis.values[3][j] -
                               basis.values[1][j] * basis.values[2][j] - Complex{real(q), {0}};
    wrong |= ~less(difference.norm(), 0.25);
  });
  return wrong;
}

}  // namespace latcrypt::falcon
