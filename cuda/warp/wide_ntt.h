// The warp's twin of core/ring/wide_ntt.h. A lane takes eight values through up to three levels in
// registers. Levels above blocks of 256 go through memory, in coalesced passes. Each block then has
// three passes, with a trade in between, in which slot j of lane t holds:
//
//   halves 128, 64, 32   t + 32 j
//   halves 16, 8, 4      32 (t / 4) + 4 j + t % 4
//   halves 2, 1          128 (j / 4) + 4 t + j % 4
#pragma once

#include <cstdint>

#include "core/ring/wide_ntt.h"
#include "cuda/warp/team.h"

namespace latcrypt::warp {
namespace wide {

using ring::as_words;
using ring::WideNtt;

constexpr int log_block = 8;
constexpr int block = 1 << log_block;

// The top `depth` levels of the subtree under `node`, on Size values in registers.
template <int Size>
LC_HD void split(const WideNtt& ntt, std::uint32_t* v, int node, int depth) {
  if constexpr (Size > 1) {
    if (depth > 0) {
      const ring::WideFactor zeta = ntt.factors[node];
      LC_UNROLL
      for (int i = 0; i < Size / 2; ++i) {
        ntt.split(v[i], v[i + Size / 2], zeta);
      }
      split<Size / 2>(ntt, v, 2 * node, depth - 1);
      split<Size / 2>(ntt, v + Size / 2, 2 * node + 1, depth - 1);
    }
  }
}

template <int Size>
LC_HD void merge(const WideNtt& ntt, std::uint32_t* v, int node, int depth) {
  if constexpr (Size > 1) {
    if (depth > 0) {
      const ring::WideFactor zeta_inverse = ntt.inverses()[node];
      merge<Size / 2>(ntt, v, 2 * node, depth - 1);
      merge<Size / 2>(ntt, v + Size / 2, 2 * node + 1, depth - 1);
      LC_UNROLL
      for (int i = 0; i < Size / 2; ++i) {
        ntt.merge(v[i], v[i + Size / 2], zeta_inverse);
      }
    }
  }
}

// Takes eight words, which lie `from_step` and `to_step` apart, through work(values).
template <class Work>
LC_HD void through(std::int32_t* to, int to_step, const std::int32_t* from, int from_step,
                   Work work) {
  std::uint32_t v[8];
  LC_UNROLL
  for (int i = 0; i < 8; ++i) {
    v[i] = as_words(from)[i * from_step];
  }
  work(v);
  LC_UNROLL
  for (int i = 0; i < 8; ++i) {
    as_words(to)[i * to_step] = v[i];
  }
}

// The same for four neighbours.
template <class Work>
LC_HD void through(std::int32_t* to, const std::int32_t* from, Work work) {
  Quad quad = *reinterpret_cast<const Quad*>(from);
  work(as_words(quad.of));
  *reinterpret_cast<Quad*>(to) = quad;
}

template <int Size>
LC_HD void lift(const WideNtt& ntt, std::uint32_t* v) {
  LC_UNROLL
  for (int i = 0; i < Size; ++i) {
    v[i] = ntt.lift(v[i]);
  }
}

// Eight values, merged up to `node`. Those of the root are then scaled.
LC_HD void merge_and_scale(const WideNtt& ntt, std::uint32_t* v, int node, int depth) {
  merge<8>(ntt, v, node, depth);
  if (node == 1) {
    LC_UNROLL
    for (int i = 0; i < 8; ++i) {
      v[i] = ntt.multiply(v[i], ntt.scale);
    }
  }
}

// Calls work(values, node) on evenly spaced values of the nodes that have 2^log_span.
template <class Work>
LC_HD void pass(Team team, const WideNtt& ntt, std::int32_t* out, const std::int32_t* in,
                int log_span, Work work) {
  const int step = 1 << (log_span - 3);
  LC_ROLLED
  for (int group = team.lane(); group < ntt.n() / 8; group += Team::size) {
    const int place = group >> (log_span - 3);
    const int first = (place << log_span) + (group & (step - 1));
    through(out + first, step, in + first, step,
            [&](std::uint32_t* v) { work(v, (ntt.n() >> log_span) + place); });
  }
  barrier();
}

// From one row of 32 words of the exchange to the next.
constexpr int exchange_row = sizeof(Exchange<32>) / sizeof(std::int32_t);

LC_HD std::int32_t* middle_values(Team team) {
  return &team.exchange(team.lane() / 4 * 32 + team.lane() % 4);
}

LC_HD int at_most_three(int levels) { return levels < 3 ? levels : 3; }

}  // namespace wide

LC_HD void wide_forward(Team team, ring::WideNtt ntt, std::int32_t* out, const std::int32_t* in) {
  using namespace wide;
  if (ntt.n() < block) {
    ring::wide_forward(team, ntt, out, in);
    return;
  }
  LC_ROLLED
  for (int log_span = ntt.log_n; log_span > log_block; log_span -= 3) {
    pass(team, ntt, out, in, log_span, [&](std::uint32_t* v, int node) {
      lift<8>(ntt, v);
      split<8>(ntt, v, node, log_span - log_block);
    });
    in = out;
  }
  LC_ROLLED
  for (int start = 0; start < ntt.n(); start += block) {
    const int node = (ntt.n() + start) >> log_block;
    through(&team.exchange(team.lane()), exchange_row, in + start + team.lane(), Team::size,
            [&](std::uint32_t* v) {
              lift<8>(ntt, v);
              split<8>(ntt, v, node, 3);
            });
    barrier();
    through(middle_values(team), 4, middle_values(team), 4, [&](std::uint32_t* v) {
      split<8>(ntt, v, 8 * node + team.lane() / 4, 5 - ntt.log_leaf);
    });
    barrier();
    LC_UNROLL
    for (int part = 0; part < 2; ++part) {
      const int quad = Team::size * part + team.lane();
      through(out + start + 4 * quad, &team.exchange(4 * quad),
              [&](std::uint32_t* v) { split<4>(ntt, v, 64 * node + quad, 2 - ntt.log_leaf); });
    }
    barrier();
  }
}

LC_HD void wide_inverse(Team team, ring::WideNtt ntt, std::int32_t* out, const std::int32_t* in) {
  using namespace wide;
  if (ntt.n() < block) {
    ring::wide_inverse(team, ntt, out, in);
    return;
  }
  LC_ROLLED
  for (int start = 0; start < ntt.n(); start += block) {
    const int node = (ntt.n() + start) >> log_block;
    LC_UNROLL
    for (int part = 0; part < 2; ++part) {
      const int quad = Team::size * part + team.lane();
      through(&team.exchange(4 * quad), in + start + 4 * quad, [&](std::uint32_t* v) {
        lift<4>(ntt, v);
        merge<4>(ntt, v, 64 * node + quad, 2 - ntt.log_leaf);
      });
    }
    barrier();
    through(middle_values(team), 4, middle_values(team), 4, [&](std::uint32_t* v) {
      merge<8>(ntt, v, 8 * node + team.lane() / 4, 5 - ntt.log_leaf);
    });
    barrier();
    through(out + start + team.lane(), Team::size, &team.exchange(team.lane()), exchange_row,
            [&](std::uint32_t* v) { merge_and_scale(ntt, v, node, 3); });
    barrier();
  }
  LC_ROLLED
  for (int done = log_block; done < ntt.log_n; done += 3) {
    const int depth = at_most_three(ntt.log_n - done);
    pass(team, ntt, out, out, done + depth,
         [&](std::uint32_t* v, int node) { merge_and_scale(ntt, v, node, depth); });
  }
}

}  // namespace latcrypt::warp
