// The schemes' multiplier (ring/convolution.h), which on a warp runs on the tensor cores. Its sums
// have 32 bits, so the operands go through it in limbs, and long ones in tiles. A small a is one
// limb.
#pragma once

#include <cstdint>

#include "lab/polymul/stages/diagonals.h"

namespace latcrypt::polymul {

constexpr int largest_xnet = 1024;

// A sum has under 2 * 1024 terms of at most 2^6 * 2^14. The top limb of a has a bit to spare, so
// that with a second tap two limbs add up to a signed byte.
struct XnetLimbs {
  static constexpr std::int32_t a_bound = 127;
  static constexpr std::int32_t b_bound = 1 << 14;

  Limbs of_a;
  Limbs of_b;

  XnetLimbs(const Ring& ring, std::int32_t largest_a)
      : of_a(Limbs::to_hold(2 * std::int64_t{largest_a}, 7)),
        of_b(Limbs::to_hold(ring.half_q(), 15)) {}
};

template <int N>
struct Xnet : Products {
  static constexpr int degree = ring::degree_for(N);
  XnetLimbs limbs;

  // Adds the weighted product of each limb of a with each of b to `size` coefficients of `out`.
  // Each lane keeps to its own coefficients.
  template <class Team, class Product>
  LC_HD void add_limb_products(Team team, std::int32_t* out, int size, Product product) const {
    LC_ROLLED
    for (int pair = 0; pair < limbs.of_a.count * limbs.of_b.count; ++pair) {
      const Limb of_a = limbs.of_a[pair % limbs.of_a.count];
      const Limb of_b = limbs.of_b[pair / limbs.of_a.count];
      const std::int32_t weight = mod.reduce(std::int64_t{1} << (of_a.shift + of_b.shift));
      Share<Team, N> sums;
      product(sums, of_a, of_b);
      each_below(team, size, [&](At i) {
        out[i.index] = mod.reduce(std::int64_t{sums[i]} * weight + out[i.index]);
      });
    }
  }

  template <class Team, class F>
  LC_HD static void each_below(Team team, int size, F f) {
    if constexpr (Team::size == 1) {
      spread(team, size, [&](int i) { f(At{i, i}); });
    } else {
      team.template each<N>([&](At i) {
        if (i.index < size) {
          f(i);
        }
      });
    }
  }

  // The first `size` coefficients are value(index), and the rest 0.
  template <class Team, class F>
  LC_HD static void fill(Team team, Share<Team, N>& poly, int size, F value) {
    poly = {};
    each_below(team, size, [&](At i) { poly[i] = value(i.index); });
  }
};

template <int N>
struct WholeXnet : Xnet<N> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    const Ring& over = this->ring;
    const auto limb_of = [&](Share<Team, N>& poly, Limb limb, const std::int32_t* operand) {
      this->fill(team, poly, over.n, [&](int i) { return limb(this->mod.centered(operand[i])); });
    };
    this->add_limb_products(
        team, this->c + over.at(item), over.n, [&](Share<Team, N>& sums, Limb of_a, Limb of_b) {
          Share<Team, N> small;
          limb_of(small, of_a, this->a + over.at(item));
          limb_of(sums, of_b, this->b + over.at(item));
          ring::multiply<XnetLimbs::b_bound, XnetLimbs::a_bound>(team, over, sums, sums, small);
        });
  }
};

struct XnetDiagonals : Products {
  Table<std::int32_t> diagonals;
  int margin;  // of zeros, before them

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    std::int32_t* out = diagonals[item];
    spread(team, margin, [&](int i) { out[i] = 0; });
    write_diagonals(team, ring, mod, out + margin, diagonals.width - margin, a + ring.at(item));
  }
};

// A team takes one row of square tiles of the matrix of a.
struct TiledXnet : Xnet<largest_xnet> {
  Table<std::int32_t> diagonals;  // the main one is in the middle
  std::uint32_t tiles;
  int side;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t index) const {
    using Poly = Share<Team, largest_xnet>;
    const std::uint32_t item = index / tiles;
    const int row = static_cast<int>(index % tiles) * side;
    const auto extent = [&](int first) { return ring.n - first < side ? ring.n - first : side; };
    LC_ROLLED
    for (int column = 0; column < ring.n; column += side) {
      const std::int32_t* middle = diagonals[item] + diagonals.width / 2 + row - column;
      const std::int32_t* part = b + ring.at(item) + column;
      add_limb_products(
          team, c + ring.at(item) + row, extent(row), [&](Poly& sums, Limb of_a, Limb of_b) {
            Poly lower;
            Poly upper;
            fill(team, lower, side, [&](int i) { return of_a(middle[i]); });
            fill(team, upper, side, [&](int i) { return of_a(middle[i - side]); });
            fill(team, sums, extent(column), [&](int i) { return of_b(mod.centered(part[i])); });
            apply<XnetLimbs::a_bound, XnetLimbs::b_bound>(
                team, sums, ring::Toeplitz<Team, largest_xnet>{side, lower, upper, 32}, sums);
          });
    }
  }
};

constexpr int xnet_tiles(int n) { return (n + largest_xnet - 1) / largest_xnet; }

// For an a whose centred coefficients are at most `largest_a` in size.
template <class Exec>
void multiply_by_xnet(Exec& x, const Products& products, std::int32_t largest_a) {
  const int n = products.ring.n;
  const std::uint32_t count = products.count;
  const XnetLimbs limbs(products.ring, largest_a);
  x.zero(products.c, products.ring.at(count) * sizeof(std::int32_t));
  if (n <= 256) {
    teams(x, count, WholeXnet<256>{{products, limbs}});
  } else if (n <= largest_xnet) {
    teams(x, count, WholeXnet<largest_xnet>{{products, limbs}});
  } else {
    const int tiles = xnet_tiles(n);
    const int side = (n + tiles - 1) / tiles;
    const auto diagonals = table<std::int32_t>(x, count, 2 * tiles * side);
    const auto rows = static_cast<std::uint32_t>(tiles);
    teams(x, count, XnetDiagonals{products, diagonals, tiles * side - n});
    teams(x, count * rows, TiledXnet{{products, limbs}, diagonals, rows, side});
    mend_first_row(x, products);
  }
}

}  // namespace latcrypt::polymul
