// The warp's twin of core/primitives/sort.h. A row is one register of every lane.
#pragma once

#include <cstdint>

#include "core/primitives/sort.h"
#include "cuda/warp/team.h"

namespace latcrypt::warp {

// Each comparison is one instruction for the minimum or maximum, without a branch.
struct RegisterRows {
  static constexpr int lanes = Team::size;
  std::int32_t* slots;
  int lane;

  LC_HD static std::int32_t pick(bool smaller, std::int32_t x, std::int32_t y) {
    const std::int32_t low = x < y ? x : y;
    const std::int32_t high = x < y ? y : x;
    return smaller ? low : high;
  }

  LC_HD void order(int a, int b) const {
    const std::int32_t low = pick(true, slots[a], slots[b]);
    slots[b] = pick(false, slots[a], slots[b]);
    slots[a] = low;
  }

  template <int LaneMask>
  LC_HD void order_across(int a, int b) const {
    const bool lower = lane < (lane ^ LaneMask);
    const std::int32_t for_a = shuffle_xor(slots[b], LaneMask);
    if (a != b) {
      slots[b] = pick(lower, slots[b], shuffle_xor(slots[a], LaneMask));
    }
    slots[a] = pick(lower, slots[a], for_a);
  }
};

template <int N>
LC_HD void sort(Team team, Share<Team, N>& values) {
  constexpr int rows = N / Team::size;
  sorting_network<N>(RegisterRows{values.slots, team.lane()});
  // One word of padding for each lane's run spreads both sides over the banks.
  team.each<N>([&](At i) { team.exchange_words[team.lane() * (rows + 1) + i.slot] = values[i]; });
  barrier();
  team.each<N>([&](At i) { values[i] = team.exchange_words[i.index + i.index / rows]; });
  barrier();
}

}  // namespace latcrypt::warp
