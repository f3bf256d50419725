// The warp's twin of core/ring/ring23.h. A lane keeps its eight values in registers and runs the
// portable butterflies on them, in three passes with a trade in between. Slot j of lane t holds:
//
//   levels 1 to 3   t + 32 j                             as in a Poly
//   levels 4 to 6   32 (t / 4) + 4 j + t % 4
//   levels 7 and 8  128 (j / 4) + 4 t + j % 4            as in an NttPoly: two 16-byte loads
#pragma once

#include <cstdint>

#include "core/ring/ring23.h"
#include "cuda/warp/team.h"

namespace latcrypt::warp {
namespace transform23 {

constexpr int slots = ring23::n / Team::size;

// The subtree under `node`, on Size values in registers.
template <int Size>
LC_HD void split(std::int32_t* v, int node) {
  if constexpr (Size > 1) {
    ring23::split_once<Size / 2>(v, node);
    split<Size / 2>(v, 2 * node);
    split<Size / 2>(v + Size / 2, 2 * node + 1);
  }
}

template <int Size, bool Root = false>
LC_HD void merge(std::int32_t* v, int node) {
  if constexpr (Size > 1) {
    merge<Size / 2>(v, 2 * node);
    merge<Size / 2>(v + Size / 2, 2 * node + 1);
    ring23::merge_once<Size / 2, Root>(v, node);
  }
}

LC_HD int middle_index(Team team, int slot) {
  return 32 * (team.lane() / 4) + 4 * slot + team.lane() % 4;
}

LC_HD int quad_index(Team team, int half) { return 128 * half + 4 * team.lane(); }

LC_HD int middle_node(Team team) { return 8 + team.lane() / 4; }

LC_HD int quad_node(Team team, int half) { return 64 + 32 * half + team.lane(); }

LC_HD void put_quad(std::int32_t* to, const std::int32_t* v) {
  *reinterpret_cast<Quad*>(to) = Quad{{v[0], v[1], v[2], v[3]}};
}

// Moves the middle pass's values from the exchange, through `pass`, and back to the same places.
template <class Pass>
LC_HD void middle_pass(Team team, Pass pass) {
  Exchange& exchange = *team.exchange;
  std::int32_t v[slots];
  barrier();
  LC_UNROLL
  for (int slot = 0; slot < slots; ++slot) {
    v[slot] = exchange[middle_index(team, slot)];
  }
  pass(v);
  LC_UNROLL
  for (int slot = 0; slot < slots; ++slot) {
    exchange[middle_index(team, slot)] = v[slot];
  }
  barrier();
}

}  // namespace transform23

LC_HD void ntt(Team team, ring23::NttPoly<Team>& out, const ring23::Poly<Team>& in) {
  using namespace transform23;
  Exchange& exchange = *team.exchange;
  ring23::Poly<Team> top = in;
  split<slots>(top.slots, 1);
  team.each<ring23::n>([&](At i) { exchange[i.index] = top[i]; });
  middle_pass(team, [&](std::int32_t* v) { split<slots>(v, middle_node(team)); });
  LC_UNROLL
  for (int half = 0; half < 2; ++half) {
    Quad quad = *reinterpret_cast<const Quad*>(&exchange[quad_index(team, half)]);
    split<4>(quad.of, quad_node(team, half));
    LC_UNROLL
    for (int i = 0; i < 4; ++i) {
      out.entries.slots[4 * half + i] = quad.of[i];
    }
  }
  barrier();
}

template <int Terms>
LC_HD void inner_product(Team team, ring23::Poly<Team>& out, const ring23::StoredNtt* a,
                         const ring23::NttPoly<Team>* b) {
  using namespace transform23;
  Exchange& exchange = *team.exchange;
  LC_UNROLL
  for (int half = 0; half < 2; ++half) {
    std::int64_t sums[4] = {};
    LC_UNROLL
    for (int j = 0; j < Terms; ++j) {
      const Quad quad = load_constant(a[j].entries.values + quad_index(team, half));
      LC_UNROLL
      for (int i = 0; i < 4; ++i) {
        sums[i] += std::int64_t{quad.of[i]} * b[j].entries.slots[4 * half + i];
      }
    }
    std::int32_t v[4];
    LC_UNROLL
    for (int i = 0; i < 4; ++i) {
      v[i] = ring23::montgomery_reduce(sums[i]);
    }
    merge<4>(v, quad_node(team, half));
    put_quad(&exchange[quad_index(team, half)], v);
  }
  middle_pass(team, [&](std::int32_t* v) { merge<slots>(v, middle_node(team)); });
  team.each<ring23::n>([&](At i) { out[i] = exchange[i.index]; });
  barrier();
  merge<slots, true>(out.slots, 1);
}

LC_HD void store(Team team, ring23::StoredNtt& to, const ring23::NttPoly<Team>& from) {
  using namespace transform23;
  put_quad(to.entries.values + quad_index(team, 0), from.entries.slots);
  put_quad(to.entries.values + quad_index(team, 1), from.entries.slots + 4);
}

}  // namespace latcrypt::warp
