// Multiplying by a polynomial as a Toeplitz matrix (ring/convolution.h), in memory and modulo q,
// for lengths that no team holds in its registers.
#pragma once

#include <cstdint>

#include "lab/polymul/stages/common.h"

namespace latcrypt::polymul {

// Entry (k, j) of the matrix of `factor` goes to out[n + k - j], centred. The other words of `out`,
// 2n or more in all, are 0.
template <class Team>
LC_HD void write_diagonals(Team team, Ring ring, Residues mod, std::int32_t* out, int words,
                           const std::int32_t* factor) {
  const int n = ring.n;
  const std::int32_t second_tap = -ring.linear;
  spread(team, n - 1, [&](int i) {
    const std::int32_t first_tap = mod.lift(ring.constant * factor[i + 1]);
    out[i + 1] = mod.centered(mod.add(first_tap, factor[i] & second_tap));
  });
  spread(team, n - 1, [&](int i) { out[n + i + 1] = mod.centered(factor[i + 1]); });
  if (team.lane() == 0) {
    out[0] = 0;
    out[n] = mod.centered(mod.add(factor[0], factor[n - 1] & second_tap));
  }
  spread(team, words - 2 * n, [&](int i) { out[2 * n + i] = 0; });
}

// With a second tap, row 0 has wrongly taken coefficient n - 1 of the plain product as feedback.
struct MendFirstRow : Products {
  LC_HD void operator()(std::uint32_t item) const {
    const std::size_t first = ring.at(item);
    const std::size_t last = ring.at(item + 1) - 1;
    c[first] = mod.reduce(std::int64_t{a[last]} * b[last] + c[first] - c[last]);
  }
};

template <class Exec>
void mend_first_row(Exec& x, const Products& products) {
  if (products.ring.linear != 0) {
    x.items(products.count, MendFirstRow{products});
  }
}

}  // namespace latcrypt::polymul
