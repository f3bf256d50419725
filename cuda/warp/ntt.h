// The warp's twin of core/ring/ntt.h. A lane keeps its n / 32 values in registers and runs the
// portable butterflies on them, in three passes with a trade in between. Slot j of lane t holds:
//
//   all levels but five   t + 32 j                                      as in a Poly
//   the next three        256 (j / 8) + 32 (t / 4) + 4 (j % 8) + t % 4
//   the last two          128 (j / 4) + 4 t + j % 4                     as in an NttPoly
//
// So a transform is read from memory in coalesced 16-byte loads.
#pragma once

#include <cstdint>

#include "core/ring/ntt.h"
#include "cuda/warp/team.h"

namespace latcrypt::warp {
namespace transform {

// The subtree under `node`, on Size values in registers.
template <class R, int Size>
LC_HD void split(std::int32_t* v, int node) {
  if constexpr (Size > R::leaf) {
    ring::split_once<R, Size / 2>(v, node);
    split<R, Size / 2>(v, 2 * node);
    split<R, Size / 2>(v + Size / 2, 2 * node + 1);
  }
}

template <class R, int Size, bool Root = false>
LC_HD void merge(std::int32_t* v, int node) {
  if constexpr (Size > R::leaf) {
    merge<R, Size / 2>(v, 2 * node);
    merge<R, Size / 2>(v + Size / 2, 2 * node + 1);
    ring::merge_once<R, Size / 2, Root>(v, node);
  }
}

// Where the lane's four entries from `slot` on belong.
LC_HD int quad_index(Team team, int slot) { return 32 * slot + 4 * team.lane(); }

LC_HD void put_quad(std::int32_t* to, const std::int32_t* v) {
  *reinterpret_cast<Quad*>(to) = Quad{{v[0], v[1], v[2], v[3]}};
}

// Moves the middle pass's values from the exchange, through pass(values, node), and back.
template <class R, class Pass>
LC_HD void middle_pass(Team team, Pass pass) {
  barrier();
  LC_UNROLL
  for (int start = 0; start < R::n / 32; start += 8) {
    const int block = start + team.lane() / 4;
    std::int32_t* first = &team.exchange(32 * block) + team.lane() % 4;
    std::int32_t v[8];
    LC_UNROLL
    for (int i = 0; i < 8; ++i) {
      v[i] = first[4 * i];
    }
    pass(v, R::n / 32 + block);
    LC_UNROLL
    for (int i = 0; i < 8; ++i) {
      first[4 * i] = v[i];
    }
  }
  barrier();
}

// Inverts the transform whose entries entries(slot, v) gives, four at a time.
template <class R, class Entries>
LC_HD void inverse(Team team, ring::Poly<R, Team>& out, Entries entries) {
  LC_UNROLL
  for (int slot = 0; slot < R::n / Team::size; slot += 4) {
    std::int32_t v[4];
    entries(slot, v);
    merge<R, 4>(v, (R::n + quad_index(team, slot)) / 4);
    put_quad(&team.exchange(quad_index(team, slot)), v);
  }
  middle_pass<R>(team, [&](std::int32_t* v, int node) { merge<R, 8>(v, node); });
  team.each<R::n>([&](At i) { out[i] = team.exchange(i.index); });
  barrier();
  merge<R, R::n / Team::size, true>(out.slots, 1);
}

}  // namespace transform

template <class R>
LC_HD void ntt(Team team, ring::NttPoly<R, Team>& out, const ring::Poly<R, Team>& in) {
  using namespace transform;
  ring::Poly<R, Team> top = in;
  split<R, R::n / Team::size>(top.slots, 1);
  team.each<R::n>([&](At i) { team.exchange(i.index) = top[i]; });
  middle_pass<R>(team, [&](std::int32_t* v, int node) { split<R, 8>(v, node); });
  LC_UNROLL
  for (int slot = 0; slot < R::n / Team::size; slot += 4) {
    Quad quad = *reinterpret_cast<const Quad*>(&team.exchange(quad_index(team, slot)));
    split<R, 4>(quad.of, (R::n + quad_index(team, slot)) / 4);
    LC_UNROLL
    for (int i = 0; i < 4; ++i) {
      out.entries.slots[slot + i] = quad.of[i];
    }
  }
  barrier();
}

template <class R>
LC_HD void inverse_ntt(Team team, ring::Poly<R, Team>& out, const ring::NttPoly<R, Team>& in) {
  transform::inverse<R>(team, out, [&](int slot, std::int32_t* v) {
    LC_UNROLL
    for (int i = 0; i < 4; ++i) {
      v[i] = in.entries.slots[slot + i];
    }
  });
}

template <int Terms, class R>
LC_HD void inner_product(Team team, ring::Poly<R, Team>& out, const ring::StoredNtt<R>* a,
                         const ring::NttPoly<R, Team>* b) {
  transform::inverse<R>(team, out, [&](int slot, std::int32_t* v) {
    std::int64_t sums[4] = {};
    LC_UNROLL
    for (int j = 0; j < Terms; ++j) {
      const Quad quad = load_constant(a[j].entries.values + transform::quad_index(team, slot));
      LC_UNROLL
      for (int i = 0; i < 4; ++i) {
        sums[i] += std::int64_t{quad.of[i]} * b[j].entries.slots[slot + i];
      }
    }
    LC_UNROLL
    for (int i = 0; i < 4; ++i) {
      v[i] = R::montgomery_reduce(sums[i]);
    }
  });
}

template <class R, class F>
LC_HD void each_pair(Team team, F f) {
  LC_UNROLL
  for (int slot = 0; slot < R::n / Team::size; slot += 2) {
    f(At{transform::quad_index(team, slot / 4 * 4) + slot % 4, slot});
  }
}

template <class R>
LC_HD void store(Team team, ring::StoredNtt<R>& to, const ring::NttPoly<R, Team>& from) {
  LC_UNROLL
  for (int slot = 0; slot < R::n / Team::size; slot += 4) {
    transform::put_quad(to.entries.values + transform::quad_index(team, slot),
                        from.entries.slots + slot);
  }
}

}  // namespace latcrypt::warp
