// Moves a team's values to places that may be secret. Only masks depend on those places.
#pragma once

#include <cstdint>

#include "core/primitives/team.h"

namespace latcrypt {

// out[i] = in[i + by], or 0 past either end. `by` is public.
template <class Team, int N>
LC_HD void slide(Team team, Share<Team, N>& out, const Share<Team, N>& in, int by) {
  if constexpr (Team::size == 1) {
    const int first = by < 0 ? -by : 0;
    const int end = by < 0 ? N : N - by;
    out = {};
    for (int i = first; i < end; ++i) {
      out.slots[i] = in.slots[i + by];
    }
  } else {
    Board<Team, N> board{team};
    team.template each<N>([&](At i) { board[i.index] = in[i]; });
    team.sync();
    team.template each<N>(
        [&](At i) { out[i] = i.index + by >= 0 && i.index + by < N ? board[i.index + by] : 0; });
    team.sync();
  }
}

// Moves every value up by `distance`, which is at most the public `farthest`.
template <class Team, int N>
LC_HD void shift_up(Team team, Share<Team, N>& values, std::int32_t distance, int farthest) {
  LC_ROLLED
  for (int by = 1; by <= farthest; by *= 2) {
    Share<Team, N> moved;
    slide(team, moved, values, -by);
    const std::int32_t moves = ct::opaque(ct::differ(distance & by, 0));
    team.template each<N>([&](At i) { values[i] = ct::select(moves, moved[i], values[i]); });
  }
}

// Drops the negative values and moves the others, which are below 2^16, to the front in their
// order. Zeros follow. Returns how many were kept.
//
// Each value goes down by the number dropped before it, a bit at a time from the lowest. In that
// order no two values ever meet.
template <class Team, int N>
LC_HD std::int32_t compact(Team team, Share<Team, N>& values) {
  const std::int32_t kept = total<N>(team, [&](At i) { return 1 + ct::negative(values[i]); });
  Share<Team, N> moved;
  // Each entry is a distance, a bit for being kept, and a value.
  team.template each<N>(
      [&](At i) { values[i] = ct::select(ct::negative(values[i]), 1 << 17, values[i] | 1 << 16); });
  LC_ROLLED
  for (int by = 1; by < N; by *= 2) {
    slide(team, moved, values, -by);
    team.template each<N>([&](At i) { values[i] += moved[i] >> 17 << 17; });
  }
  team.template each<N>([&](At i) { values[i] &= ct::negative(values[i] << 15); });
  LC_ROLLED
  for (int by = 1; by < N; by *= 2) {
    slide(team, moved, values, by);
    const auto moves = [&](std::int32_t entry) { return ct::differ(entry & by << 17, 0); };
    team.template each<N>(
        [&](At i) { values[i] = (values[i] & ~moves(values[i])) | (moved[i] & moves(moved[i])); });
  }
  team.template each<N>([&](At i) { values[i] &= 0xffff; });
  return kept;
}

}  // namespace latcrypt
