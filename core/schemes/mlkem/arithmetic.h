// Products of transforms (FIPS 203, Algorithms 11 and 12), and compression (section 4.2.1).
#pragma once

#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/packing.h"
#include "core/schemes/mlkem/params.h"

namespace latcrypt::mlkem {

using ring::each_pair;

// Entries 2i and 2i + 1 are a polynomial modulo x^2 - gamma_i.
struct Gammas {
  ring::Factor of[n / 2];
};

constexpr Gammas make_gammas() {
  Gammas gammas{};
  for (int i = 0; i < n / 2; ++i) {
    gammas.of[i] = Rq::make_factor(Rq::power_vartime(Rq::zeta, 2 * ring::reverse_bits(i, 7) + 1));
  }
  return gammas;
}

LC_TABLE Gammas gammas = make_gammas();

struct Pair {
  std::int32_t even;
  std::int32_t odd;
};

LC_HD Pair pair_at(const Transform& from, At i) {
  const auto both =
      load_word<std::int32_t>(reinterpret_cast<const std::uint8_t*>(from.entries + i.index));
  return {both & 0xffff, both >> 16};
}

// out = the sum of a[j * stride] * b[j], unreduced: at most eight terms of 2^12 * 9 q, so below
// 2^30.
template <int Terms, class Team>
LC_HD void sum_products(Team team, NttPoly<Team>& out, const Transform* a, int stride,
                        const NttPoly<Team>* b) {
  each_pair<Rq>(team, [&](At i) {
    std::int32_t low = 0;
    std::int32_t middle = 0;
    std::int32_t high = 0;
    LC_UNROLL
    for (int j = 0; j < Terms; ++j) {
      const Pair x = pair_at(a[j * stride], i);
      const std::int32_t* y = b[j].entries.slots + i.slot;
      LC_BOUND(bound::in(x.even, 0, 1 << 12) && bound::in(x.odd, 0, 1 << 12));
      LC_BOUND(bound::below(y[0], 9 * q) && bound::below(y[1], 9 * q));
      low += x.even * y[0];
      middle += x.even * y[1] + x.odd * y[0];
      high += x.odd * y[1];
    }
    out.entries.slots[i.slot] = low + Rq::multiply(high, gammas.of[i.index / 2]);
    out.entries.slots[i.slot + 1] = middle;
  });
}

// out = NTT^-1(in) in [0, q), for any entries. It overwrites them.
template <class Team>
LC_HD void untransform(Team team, Poly<Team>& out, NttPoly<Team>& in) {
  team.template each<n>([&](At i) { in.entries[i] = Rq::montgomery_reduce(in.entries[i]); });
  inverse_ntt(team, out, in);
}

template <class Team>
LC_HD void load_transform(Team team, NttPoly<Team>& out, const Transform& from) {
  each_pair<Rq>(team, [&](At i) {
    const Pair pair = pair_at(from, i);
    out.entries.slots[i.slot] = pair.even;
    out.entries.slots[i.slot + 1] = pair.odd;
  });
}

// A vector that gets multiplied by rows of a key. Encryption and decryption use no other product,
// so a test can put the general multiplier in its place.
template <class P, class Team>
struct NttVector {
  NttPoly<Team> hat[P::k];

  // For coefficients in (-q, q).
  LC_HD void set(Team team, int j, const Poly<Team>& poly) { ntt(team, hat[j], poly); }

  // The inner product, in [0, q).
  LC_HD void times(Team team, Poly<Team>& out, const Transform* row) const {
    NttPoly<Team> sum;
    sum_products<P::k>(team, sum, row, 1, hat);
    untransform(team, out, sum);
  }
};

// The estimate of the quotient is right or one short.
template <int D>
LC_HD constexpr std::int32_t compress(std::int32_t x) {
  LC_BOUND(bound::in(x, 0, q));
  constexpr std::int32_t scale = (1 << (D + 19)) / q;
  const std::int32_t estimate = x * scale >> 19;
  return (estimate - ct::less(q - 1, (x << D) + q / 2 - estimate * q)) & ((1 << D) - 1);
}

template <int D>
LC_HD constexpr std::int32_t decompress(std::int32_t y) {
  LC_BOUND(bound::in(y, 0, 1 << D));
  return (y * q + (1 << (D - 1))) >> D;
}

// For coefficients in [-q, 2q), which it overwrites.
template <int D, class Team>
LC_HD void pack_compressed(Team team, std::uint8_t* to, Poly<Team>& poly) {
  team.template each<n>([&](At i) { poly[i] = compress<D>(Rq::canonical(poly[i])); });
  pack<D>(team, to, poly);
}

template <int D, class Team>
LC_HD void unpack_compressed(Team team, Poly<Team>& poly, const std::uint8_t* from) {
  unpack<D>(team, poly, from);
  team.template each<n>([&](At i) { poly[i] = decompress<D>(poly[i]); });
}

}  // namespace latcrypt::mlkem
