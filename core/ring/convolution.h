// The one multiplier of every ring without an NTT, after Antognazza et al.'s x-net. The ring is
// chosen at run time, and sums stay unreduced until the caller reads them out (modulus.h).
//
// Multiplying by b is the matrix whose column j is x^j b, and each column is the last one shifted,
// with feedback. That matrix is Toeplitz, but for row 0 when the feedback has a second tap.
#pragma once

#include <concepts>
#include <cstdint>

#include "core/primitives/bound.h"
#include "core/ring/quotient.h"
#include "core/ring/toeplitz.h"

namespace latcrypt::ring {

// The room for n coefficients, and the degree of a stage that multiplies them.
LC_HD constexpr int capacity_for(int n) { return (n + 127) / 128 * 128; }
LC_HD constexpr int degree_for(int n) { return 2 * capacity_for(n); }

// out = x * in modulo x^n - 1. They are different arrays.
template <class Team, int N>
LC_HD void rotate(Team team, int n, Share<Team, N>& out, const Share<Team, N>& in) {
  Board<Team, N + 1> board{team};
  team.template each<N>([&](At i) { board[i.index + 1] = in[i]; });
  team.sync();
  if (team.lane() == 0) {
    board[0] = board[n];
  }
  team.sync();
  team.template each<N>([&](At i) { out[i] = board[i.index] & ct::less(i.index, n); });
  team.sync();
}

// One thread needs no board.
template <std::derived_from<Solo> Team, int N>
void rotate(Team /*team*/, int n, Share<Team, N>& out, const Share<Team, N>& in) {
  // A single loop would start at slot 1, and so misalign every vector that it stores. A Share is
  // aligned to 64 bytes, which are 16 slots, so a second loop from there stores aligned vectors of
  // any width. Only its loads are off by one.
  constexpr int head = 16;
  const auto move = [&](int from, int to) {
    for (int i = from; i < to; ++i) {
      out.slots[i] = in.slots[i - 1] & ct::less(i, n);
    }
  };
  out.slots[0] = in.slots[n - 1];
  move(1, head);
  move(head, N);
}

// out = a * b modulo 2^Bits, in constant time. Coefficients are at most BoundA and BoundB in size,
// and 0 from ring.n on; with a second tap, BoundB counts twice. It is fastest if b has the smaller,
// and if Bits is 16 or less. `out` may be one of the inputs. A lane that has found `faults` in a
// key may hold a larger `a`: the product is then nonsense, harmlessly.
template <std::int32_t BoundA, std::int32_t BoundB, int Bits = 32, class Team, int N>
LC_HD void multiply(Team team, Quotient ring, Share<Team, N>& out, const Share<Team, N>& a,
                    const Share<Team, N>& b, [[maybe_unused]] std::int32_t faults = 0) {
  const auto wrap = [](std::int32_t value) { return static_cast<std::uint32_t>(value); };
  const bool two_taps = ring.linear != 0;
  LC_BOUND(faults != 0 || bound::below(a.slots, BoundA + 1LL));
  LC_BOUND(bound::below(b.slots, BoundB / (two_taps ? 2 : 1) + 1LL));
  // One thread saves a copy, which costs a warp nothing.
  const bool wraps_unchanged = Team::size == 1 && !two_taps && ring.constant == 1;
  Share<Team, N> tapped;
  Share<Team, N> upper;
  std::uint32_t top = 0;
  if (two_taps) {
    top = wrap(coefficient(team, a, ring.n - 1)) * wrap(coefficient(team, b, ring.n - 1));
    rotate(team, ring.n, upper, b);
    team.template each<N>([&](At i) {
      tapped[i] = b[i] + (upper[i] & ct::less(i.index, 1));
      upper[i] += ring.constant * b[i];
    });
  } else if (!wraps_unchanged) {
    team.template each<N>([&](At i) { upper[i] = ring.constant * b[i]; });
  }
  const Share<Team, N>& lower = two_taps ? tapped : b;
  apply<BoundB, BoundA>(team, out,
                        Toeplitz<Team, N>{ring.n, lower, wraps_unchanged ? b : upper, Bits}, a);
  if (two_taps) {
    // Row 0 has wrongly taken coefficient n - 1 of the plain product as feedback.
    const std::uint32_t excess = wrap(coefficient(team, out, ring.n - 1)) - top;
    team.template each<(Team::size == 1 ? 1 : N)>([&](At i) {
      out[i] = static_cast<std::int32_t>(wrap(out[i]) - (excess & wrap(ct::less(i.index, 1))));
    });
  }
}

}  // namespace latcrypt::ring
