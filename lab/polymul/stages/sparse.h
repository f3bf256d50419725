// Products with a ternary a, as sums of shifted copies of b (Yüce Tok, Algorithms 10 and 20). With
// a window, two terms of a that lie within it are one copy of a precomputed sum or difference
// (Algorithms 11, 12 and 21 to 23, as corrected in docs/polymul.md).
//
// Pattern 0 is a lone term. Pattern 2i - 1 is two terms i apart with the same sign, and pattern 2i
// with opposite signs. The positions of a reach the address bus.
#pragma once

#include <cstdint>

#include "lab/polymul/stages/diagonals.h"

namespace latcrypt::polymul {

constexpr int sparse_tile = 64;  // the coefficients that a team sums at once

struct TermCounts {
  int added;
  int subtracted;
  int weight;  // of a
  bool has_pattern[2 * largest_window - 1];
};

struct Sparse : Products {
  int window;
  int pattern_size;
  // Where in `patterns` each copy starts: those to add from the front, the others from the back.
  Table<std::int32_t> terms;
  Table<std::int32_t> patterns;  // the diagonals of each pattern times b
  TermCounts* counts;

  [[nodiscard]] LC_HD int tiles() const { return (ring.n + sparse_tile - 1) / sparse_tile; }
};

struct FindPatterns : Sparse {
  LC_HD void operator()(std::uint32_t item) const {
    const int n = ring.n;
    const std::int32_t* trits = a + ring.at(item);
    std::int32_t* positions = c + ring.at(item);  // free until the sums come
    std::int32_t* list = terms[item];
    int weight = 0;
    for (int i = 0; i < n; ++i) {
      positions[weight] = i;
      weight += trits[i] != 0 ? 1 : 0;
    }
    TermCounts& found = counts[item];
    for (int pattern = 0; pattern < 2 * window - 1; ++pattern) {
      found.has_pattern[pattern] = false;
    }
    int added = 0;
    int subtracted = 0;
    for (int left = weight; left > 0;) {  // from the top, and each with the nearest below it
      const int d = positions[--left];
      int pattern = 0;
      if (left > 0 && d - positions[left - 1] < window) {
        const int partner = positions[--left];
        pattern = 2 * (d - partner) - (trits[partner] == trits[d] ? 1 : 0);
      }
      found.has_pattern[pattern] = true;
      const int adds = trits[d] == 1 ? 1 : 0;
      list[adds != 0 ? added : n - 1 - subtracted] = pattern * pattern_size + n - d;
      added += adds;
      subtracted += 1 - adds;
    }
    found.added = added;
    found.subtracted = subtracted;
    found.weight = weight;
  }
};

struct TabulatePatterns : Sparse {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    std::int32_t* lone = patterns[item];
    write_diagonals(team, ring, mod, lone, pattern_size, b + ring.at(item));
    LC_ROLLED
    for (int pattern = 1; pattern < 2 * window - 1; ++pattern) {
      if (counts[item].has_pattern[pattern]) {
        const int apart = (pattern + 1) / 2;
        const std::int32_t sign = pattern % 2 == 0 ? -1 : 1;
        std::int32_t* out = lone + pattern * pattern_size;
        spread(team, pattern_size - apart,
               [&](int i) { out[i] = lone[i] + sign * lone[i + apart]; });
      }
    }
  }
};

struct SumPatterns : Sparse {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t index) const {
    const std::uint32_t item = index / static_cast<std::uint32_t>(tiles());
    const int first = static_cast<int>(index % static_cast<std::uint32_t>(tiles())) * sparse_tile;
    if (std::int64_t{counts[item].weight} * ring.half_q() <= INT32_MAX) {
      sum_tile<std::int32_t>(team, item, first);
    } else {
      sum_tile<std::int64_t>(team, item, first);
    }
  }

  template <class Sum, class Team>
  LC_HD void sum_tile(Team team, std::uint32_t item, int first) const {
    const std::int32_t* list = terms[item];
    const std::int32_t* copies = patterns[item] + first;
    const int added = counts[item].added;
    const int subtracted = counts[item].subtracted;
    Sum sums[sparse_tile / Team::size] = {};
    for (int t = 0; t < added; ++t) {
      const std::int32_t* copy = copies + list[t];
      team.template each<sparse_tile>([&](At i) { sums[i.slot] += copy[i.index]; });
    }
    for (int t = ring.n - subtracted; t < ring.n; ++t) {
      const std::int32_t* copy = copies + list[t];
      team.template each<sparse_tile>([&](At i) { sums[i.slot] -= copy[i.index]; });
    }
    Share<Team, sparse_tile> reduced;
    team.template each<sparse_tile>([&](At i) { reduced[i] = mod.reduce(sums[i.slot]); });
    std::int32_t* out = c + ring.at(item) + first;
    team.template each<sparse_tile>([&](At i) {
      if (i.index < ring.n - first) {
        out[i.index] = reduced[i];
      }
    });
  }
};

// c += a
struct Add : Products {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    std::int32_t* sum = c + ring.at(item);
    const std::int32_t* term = a + ring.at(item);
    spread(team, ring.n, [&](int k) { sum[k] = mod.add(sum[k], term[k]); });
  }
};

template <class Exec>
Sparse prepare_sparse(Exec& x, const Products& products, int window) {
  const int n = products.ring.n;
  const int pattern_size = n + round_up(n, sparse_tile);
  return {products,
          window,
          pattern_size,
          table<std::int32_t>(x, products.count, n),
          table<std::int32_t>(x, products.count, (2 * window - 1) * pattern_size),
          x.template scratch<TermCounts>(products.count)};
}

template <class Exec>
void multiply_sparse(Exec& x, const Sparse& sparse) {
  x.items(sparse.count, FindPatterns{sparse});
  teams(x, sparse.count, TabulatePatterns{sparse});
  teams(x, sparse.count * static_cast<std::uint32_t>(sparse.tiles()), SumPatterns{sparse});
  mend_first_row(x, sparse);
}

// c = a (a2 b) + a3 b
template <class Exec>
void multiply_product_form(Exec& x, const Products& products) {
  Sparse step = prepare_sparse(x, products, 1);
  std::int32_t* partial = table<std::int32_t>(x, products.count, products.ring.n).data;
  const auto multiply = [&](std::int32_t* c, const std::int32_t* a, const std::int32_t* b) {
    static_cast<Batch&>(step) = {products.count, a, b, c};
    multiply_sparse(x, step);
  };
  multiply(partial, products.a2, products.b);
  multiply(products.c, products.a, partial);
  multiply(partial, products.a3, products.b);
  teams(x, products.count, Add{{products.ring, {products.count, partial, nullptr, products.c}}});
}

}  // namespace latcrypt::polymul
