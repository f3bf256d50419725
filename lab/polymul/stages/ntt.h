// Products through the transform of ring/wide_ntt.h. A ring that has none of its own gets the plain
// product from a cyclic one of twice the length.
#pragma once

#include <cstdint>

#include "core/ring/wide_tables.h"
#include "lab/polymul/stages/common.h"

namespace latcrypt::polymul {

// Calls f on Words words of the team's fastest memory. A warp has them in its exchange, after the
// first Kept coefficients.
template <int Words, int Kept, class Team, class F>
requires(Team::size == 1) LC_HD void with_workspace(Team /*team*/, F f) {
  alignas(64) std::int32_t words[Words];
  f(words);
}

struct NttProducts : Batch {
  ring::WideNtt ntt;

  // `room` holds both transforms.
  template <class Team>
  LC_HD void multiply(Team team, std::uint32_t item, std::int32_t* room) const {
    const std::size_t at = std::size_t{item} << ntt.log_n;
    LC_ROLLED
    for (int operand = 0; operand < 2; ++operand) {
      wide_forward(team, ntt, room + operand * ntt.n(), (operand == 0 ? a : b) + at);
    }
    wide_multiply(team, ntt, c + at, room, room + ntt.n());
    wide_inverse(team, ntt, c + at, c + at);
  }
};

// On a GPU, only the operands and the product cross device memory.
struct ShortNtt : NttProducts {
  static constexpr int longest = 1024;
  static constexpr int kept = 256;  // for the transform's own trades
  static constexpr int degree = round_up(kept + 2 * longest * 8 / 9 + 1, 32);

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    with_workspace<2 * longest, kept>(team,
                                      [&](std::int32_t* room) { multiply(team, item, room); });
  }
};

struct LongNtt : NttProducts {
  Table<std::int32_t> rooms;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    multiply(team, item, rooms[item]);
  }
};

struct Pad : Products {
  Table<std::int32_t> long_a;
  Table<std::int32_t> long_b;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    const auto pad = [&](std::int32_t* to, const std::int32_t* from) {
      spread(team, ring.n, [&](int k) { to[k] = from[k]; });
      spread(team, long_a.width - ring.n, [&](int k) { to[ring.n + k] = 0; });
    };
    pad(long_a[item], a + ring.at(item));
    pad(long_b[item], b + ring.at(item));
  }
};

template <class Exec>
void multiply_transforms(Exec& x, const NttProducts& products) {
  const int n = products.ntt.n();
  if (n <= ShortNtt::longest) {
    teams(x, products.count, ShortNtt{products});
  } else {
    teams(x, products.count, LongNtt{products, table<std::int32_t>(x, products.count, 2 * n)});
  }
}

template <class Exec>
void multiply_by_ntt(Exec& x, const Products& products, const ring::WideTables& tables) {
  const ring::WideNtt ntt = tables.on(x);
  if (ntt.n() == products.ring.n) {
    multiply_transforms(x, {products, ntt});
    return;
  }
  const auto long_rows = [&] { return table<std::int32_t>(x, products.count, ntt.n()); };
  const Pad pad{products, long_rows(), long_rows()};
  const Fold last{products, long_rows()};
  teams(x, products.count, pad);
  multiply_transforms(x,
                      {{products.count, pad.long_a.data, pad.long_b.data, last.plain.data}, ntt});
  teams(x, products.count, last);
}

}  // namespace latcrypt::polymul
