// The schedule of a rejection loop over a batch. Each round makes attempts for the items still
// unfinished, and several ahead for each once they are too few to keep the executor busy. The
// lowest accepted attempt wins, so the result is that of the sequential loop.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "core/primitives/annotations.h"

namespace latcrypt {

struct Round {
  const std::uint32_t* pending;  // the unfinished items; null in the first round, which has all
  std::uint32_t pending_count;
  std::uint32_t ahead;  // attempts per item; those of pending item p start at slot p * ahead
  std::uint32_t made;   // attempts that each of them has made before
  std::uint32_t* next;
  std::uint32_t* next_count;

  [[nodiscard]] LC_HD std::uint32_t slots() const { return pending_count * ahead; }
  [[nodiscard]] LC_HD std::uint32_t pending_item(std::uint32_t p) const {
    return pending != nullptr ? pending[p] : p;
  }
  [[nodiscard]] LC_HD std::uint32_t item(std::uint32_t slot) const {
    return pending_item(slot / ahead);
  }
  [[nodiscard]] LC_HD std::uint32_t attempt(std::uint32_t slot) const {
    return made + slot % ahead;
  }

  template <class Team>
  LC_HD void retry(Team team, std::uint32_t item_index) const {
    if (team.lane() == 0) {
      next[team.claim(next_count)] = item_index;
    }
  }
};

constexpr std::uint32_t most_attempts_ahead = 32;

// The most slots that a round uses.
constexpr std::uint32_t attempt_slots(std::uint32_t items, std::uint32_t width) {
  return std::max(items, std::min(width, items * most_attempts_ahead));
}

// Each round has a counter. They are cleared this many at a time.
constexpr std::uint32_t round_counters(std::uint32_t limit) { return std::min(limit, 1024U); }

constexpr std::size_t rejection_scratch(std::uint32_t items, std::uint32_t limit) {
  return (2 * std::size_t{items} + round_counters(limit)) * sizeof(std::uint32_t);
}

class RejectionLoop {
 public:
  // For up to `items` items, each with up to `limit` attempts, of which `ahead` may run at once
  // while a round stays within `widest` slots.
  template <class Exec>
  RejectionLoop(Exec& x, std::uint32_t items, std::uint32_t limit, std::uint32_t ahead,
                std::uint32_t widest = UINT32_MAX)
      : lists_(x.template scratch<std::uint32_t>(2 * items)),
        counts_(x.template scratch<std::uint32_t>(round_counters(limit))),
        items_(items),
        limit_(limit),
        ahead_(ahead),
        width_(std::min(x.width(), widest)) {}

  // Calls make_round(round) until no item is retried or the limit is reached. It starts with
  // `count` items: those listed in `pending`, or the first ones if that is null.
  template <class Exec, class F>
  void run(Exec& x, const std::uint32_t* pending, std::uint32_t count, F make_round) const {
    const std::uint32_t counters = round_counters(limit_);
    Round round{pending, count, 0, 0, lists_, counts_ + counters};
    while (round.pending_count != 0 && round.made < limit_) {
      if (round.next_count == counts_ + counters) {
        x.zero(counts_, counters * sizeof *counts_);
        round.next_count = counts_;
      }
      round.ahead =
          std::clamp(width_ / round.pending_count, 1U, std::min(ahead_, limit_ - round.made));
      make_round(round);
      round.pending_count = x.read(round.next_count++);
      round.pending = round.next;
      round.next = round.next == lists_ ? lists_ + items_ : lists_;
      round.made += round.ahead;
    }
  }

 private:
  std::uint32_t* lists_;
  std::uint32_t* counts_;
  std::uint32_t items_;
  std::uint32_t limit_;
  std::uint32_t ahead_;
  std::uint32_t width_;
};

}  // namespace latcrypt
