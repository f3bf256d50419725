// Whether the parts of an NTRU secret key belong together: f times its inverse must be 1, and
// g = f h a short multiple of 3 whose coefficients sum to 0.
//
// The key holds 1 / h, and h modulo q is dear. But so short a g is known by its lowest bits, which
// follow one by one from h modulo 2. One product then shows whether that g, over h, is f.
#pragma once

#include <cstdint>

#include "core/ring/binary.h"
#include "core/schemes/ntru/polys.h"

namespace latcrypt::ntru {

// The most that a coefficient of g / 3 is in size, and the bits that tell those values apart.
template <class P>
constexpr std::int32_t g_bound = P::hps ? 1 : 2;
template <class P>
constexpr int g_bits = P::hps ? 2 : 3;

// This lane's faults, as any bits. h_mod_2 is any of the two that agree modulo Phi.
template <class P, class Team>
LC_HD std::int32_t secret_key_faults(Team team, const PreparedSecret<P>& key,
                                     const std::int8_t* h_mod_2) {
  constexpr int capacity = P::capacity;
  constexpr std::int32_t known = 1 << g_bits<P>;
  const Polys<P, Team> polys{team};
  Poly<P, Team> g;
  Poly<P, Team> product;
  Poly<P, Team> factor;
  std::int32_t faults = 0;

  team.template each<capacity>([&](At i) { g[i] = key.f[i.index] & 1; });
  load(team, factor, h_mod_2);
  ring::multiply_mod_2<P::n>(team, g, g, factor);

  // Modulo Phi, `product` is g / h as far as this bit. What it lacks of f gives that bit of g.
  const auto add_bit = [&](int bit) {
    polys.template reduce<known>(product);
    team.template each<capacity>(
        [&](At i) { product[i] = (key.f[i.index] - product[i]) >> bit & 1; });
    load(team, factor, h_mod_2);
    ring::multiply_mod_2<P::n>(team, product, product, factor);
    team.template each<capacity>([&](At i) { g[i] += product[i] << bit; });
  };

  // One product modulo 12 is both f times its inverse modulo 3, and g / h modulo 4. For a trit t,
  // t - 3 c is t modulo 3, and since -3 = 1 modulo 4, it is m modulo 4 if c is m - t. With c in
  // [-2, 1] it is at most 7 in size, and at most 5 if m is a bit, as g is so far. So the product's
  // sums stay within 35 n, and fit 16 bits.
  const auto join = [](std::int32_t trit, std::int32_t mod_4) {
    return trit - 3 * ring::centered<4>(mod_4 - trit);
  };
  team.template each<capacity>([&](At i) {
    product[i] = join(key.f[i.index], g[i]);
    factor[i] = join(key.f_inverse[i.index], key.h_inverse[i.index]);
  });
  ring::multiply<5, 7>(team, ring::cyclic(P::n), product, product, factor);
  team.template each<capacity>([&](At i) { factor[i] = product[i] + ct::less(i.index, 1); });
  polys.template reduce<3>(factor);
  team.template each<capacity>([&](At i) { faults |= factor[i]; });
  add_bit(1);

  if constexpr (!P::hps) {
    team.template each<capacity>(
        [&](At i) { factor[i] = ring::centered<known>(key.h_inverse[i.index]); });
    polys.template multiply<small, small>(product, g, factor);
    add_bit(2);
  }

  // A multiple of Phi makes the sum 0. Modulo 4 and 8, every odd number is its own inverse.
  const std::int32_t mean = total<capacity>(team, [&](At i) { return g[i]; }) * P::n;
  polys.fill(g, P::n, [&](At i) { return 3 * ring::centered<known>(3 * (g[i] - mean)); });
  team.template each<capacity>([&](At i) { faults |= ct::reaches(g[i], 3 * g_bound<P> + 1); });
  faults |= total<capacity>(team, [&](At i) { return g[i]; });

  load(team, factor, key.h_inverse);
  polys.template multiply<large<P>, 3 * known / 2>(product, factor, g);
  polys.template reduce<P::q>(product);
  team.template each<capacity>([&](At i) { faults |= product[i] - key.f[i.index]; });
  return faults;
}

}  // namespace latcrypt::ntru
