// NTRU Prime's encoding of numbers in a range that is no power of two (round 3, Figures 1 and 2).
// Each level joins neighbours, and sheds low bytes until their range is below 2^14 again.
#pragma once

#include <bit>
#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/outlined.h"

namespace latcrypt::ntruprime {

// `count` numbers below `range`, but for the last, which is below `last`.
struct Level {
  int count;
  std::uint32_t range;
  std::uint32_t last;
  std::uint32_t reciprocal;  // x / range is x * reciprocal >> shift, for x below 2^30
  int shift;
  int offset;  // of the bytes that it sheds
  int pair_size;
  int last_size;

  [[nodiscard]] LC_HD constexpr int pairs() const { return (count - 1) / 2; }  // before the last
  [[nodiscard]] LC_HD constexpr bool last_is_paired() const { return count % 2 == 0; }
};

// For 513 to 1024 numbers.
struct Plan {
  static constexpr int depth = 11;
  Level levels[depth]{};
  int size = 0;

  constexpr Plan(int count, std::uint32_t range) {
    std::uint32_t last = range;
    for (Level& level : levels) {
      const int shift = 30 + static_cast<int>(std::bit_width(range));
      level = {count, range, last, static_cast<std::uint32_t>((1ULL << shift) / range + 1),
               shift, size,  0,    0};
      last *= level.last_is_paired() ? range : 1;
      range *= range;
      level.pair_size = shed(range, 1 << 14);
      level.last_size = shed(last, count == 1 ? 2 : 1 << 14);
      size += level.pairs() * level.pair_size + level.last_size;
      count = level.pairs() + 1;
    }
  }

 private:
  static constexpr int shed(std::uint32_t& range, std::uint32_t until) {
    int bytes = 0;
    for (; range >= until; range = (range + 255) / 256) {
      ++bytes;
    }
    return bytes;
  }
};

template <int Count, int Range>
LC_TABLE Plan plan{Count, Range};

// A team's twins of these take the first pairs of a level, and return how many.
template <class Team>
LC_HD int join_pairs(Team /*team*/, std::int32_t* /*joined*/, std::uint8_t* /*shed*/,
                     const std::int32_t* /*numbers*/, Level /*level*/) {
  return 0;
}

template <class Team>
LC_HD int split_pairs(Team /*team*/, std::int32_t* /*numbers*/, const std::int32_t* /*joined*/,
                      const std::uint8_t* /*shed*/, Level /*level*/) {
  return 0;
}

// Levels lie on the board from 0 and from `Apart` on, by turns.
template <int Apart, class Team, class Numbers>
LC_HD void encode_levels(Team team, std::uint8_t* __restrict to, Numbers& board,
                         const Plan& levels) {
  LC_ROLLED
  for (int depth = 0; depth < Plan::depth; ++depth) {
    const Level level = levels.levels[depth];
    const int own = depth % 2 * Apart;
    const auto join = [&](int pair, int bytes, bool has_partner) {
      const std::int32_t high = has_partner ? board[own + 2 * pair + 1] : 0;
      const std::int32_t value =
          board[own + 2 * pair] + high * static_cast<std::int32_t>(level.range);
      std::uint8_t* shed = to + level.offset + pair * level.pair_size;
      if (bytes > 0) {
        shed[0] = static_cast<std::uint8_t>(value);
      }
      if (bytes > 1) {
        shed[1] = static_cast<std::uint8_t>(value >> 8);
      }
      board[Apart - own + pair] = value >> 8 * bytes;
    };
    if (team.lane() == 0) {
      join(level.pairs(), level.last_size, level.last_is_paired());
    }
    const int done = join_pairs(team, &board[Apart - own], to + level.offset, &board[own], level);
    spread(team, level.pairs() - done, [&](int i) { join(done + i, level.pair_size, true); });
  }
}

// Any bytes give numbers in range. They are public.
template <int Apart, class Team, class Numbers>
LC_HD void decode_levels_vartime(Team team, Numbers& board, const std::uint8_t* __restrict from,
                                 const Plan& levels) {
  LC_ROLLED
  for (int depth = Plan::depth - 1; depth >= 0; --depth) {
    const Level level = levels.levels[depth];
    const int own = depth % 2 * Apart;
    const auto joined = [&](int pair, int bytes) {
      const std::uint8_t* shed = from + level.offset + pair * level.pair_size;
      const std::int32_t high = level.count > 1 ? board[Apart - own + pair] : 0;
      return static_cast<std::uint32_t>(high << 8 * bytes | (bytes > 1 ? shed[1] << 8 : 0) |
                                        (bytes > 0 ? shed[0] : 0));
    };
    const auto divide = [&](std::uint32_t x) {
      LC_BOUND(x < 1U << 30);
      return static_cast<std::uint32_t>(std::uint64_t{x} * level.reciprocal >> level.shift);
    };
    const auto put = [&](int i, std::uint32_t value) {
      board[own + i] = static_cast<std::int32_t>(value);
    };
    if (team.lane() == 0) {
      const std::uint32_t value = joined(level.pairs(), level.last_size);
      put(2 * level.pairs(), value % level.range);
      put(level.count - 1, (level.last_is_paired() ? divide(value) : value) % level.last);
    }
    const int done =
        split_pairs(team, &board[own], &board[Apart - own], from + level.offset, level);
    spread(team, level.pairs() - done, [&](int i) {
      const int pair = done + i;
      const std::uint32_t value = joined(pair, level.pair_size);
      const std::uint32_t high = divide(value);
      put(2 * pair, value - high * level.range);
      put(2 * pair + 1, high - divide(high) * level.range);
    });
  }
}

// Count numbers in [0, Range), as the first coefficients of N. The bytes have any alignment.
template <int Count, int Range, int N>
struct Radix {
  static_assert(Count > 512 && Count <= N && N <= 1024);
  static constexpr int size = Plan(Count, Range).size;

  template <class Team>
  LC_HD static void encode(Team team, std::uint8_t* to, const Share<Team, N>& numbers) {
    outlined(team, [&] {
      Board<Team, N + N / 2> board{team};
      team.template each<N>([&](At i) {
        LC_BOUND(i.index >= Count || bound::in(numbers[i], 0, Range));
        board[i.index] = numbers[i];
      });
      team.sync();
      encode_levels<N>(team, to, board, plan<Count, Range>);
    });
  }

  // The rest become `filler`.
  template <class Team>
  LC_HD static void decode_vartime(Team team, Share<Team, N>& numbers, const std::uint8_t* from,
                                   std::int32_t filler) {
    outlined(team, [&] {
      Board<Team, N + N / 2> board{team};
      decode_levels_vartime<N>(team, board, from, plan<Count, Range>);
      fill_first<Count>(team, numbers, filler, [&](At i) { return board[i.index]; });
      team.sync();
    });
  }
};

}  // namespace latcrypt::ntruprime
