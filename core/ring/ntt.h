// The number-theoretic transform (as in FIPS 204, section 7.5) of a Ring R, in portable code. The
// butterflies are Cooley-Tukey and Gentleman-Sande. The ranges stated here bind every back end.
#pragma once

#include <concepts>
#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/team.h"
#include "core/ring/field.h"

namespace latcrypt::ring {

template <class R, class Team>
using Poly = Share<Team, R::n>;

// Which lane holds which entry is the team's affair, but it is the same for every transform.
template <class R, class Team>
struct NttPoly {
  Share<Team, R::n> entries;
};

// A transform in memory, in the standard's order.
template <class R>
struct StoredNtt {
  Stored<R::n> entries;
};

LC_HD constexpr int reverse_bits(int value, int bits) {
  int reversed = 0;
  for (int bit = 0; bit < bits; ++bit) {
    reversed |= (value >> bit & 1) << (bits - 1 - bit);
  }
  return reversed;
}

// The transform is a binary tree of splittings. Node m uses zeta^BitRev(m), and its children are
// 2m and 2m + 1.
template <class R>
struct Twiddles {
  Factor forward[R::n];
  // The inverses. Node 1 also carries the final scaling by 2^32 / 2^levels, which entry 0 holds
  // alone.
  Factor inverse[R::n];
};

template <class R>
constexpr Twiddles<R> make_twiddles() {
  constexpr int leaves = R::n / R::leaf;
  constexpr std::int64_t scale = R::power_vartime(2, 32 - R::levels);
  constexpr std::int64_t zeta_inverse = R::power_vartime(R::zeta, 2 * leaves - 1);
  static_assert(R::power_vartime(R::zeta, leaves) == R::q - 1);
  Twiddles<R> table{};
  std::int64_t up = 1;
  std::int64_t down = 1;
  for (int k = 0; k < leaves; ++k, up = up * R::zeta % R::q, down = down * zeta_inverse % R::q) {
    const int m = reverse_bits(k, R::levels);
    table.forward[m] = R::make_factor(up);
    table.inverse[m] = R::make_factor(down * (m < 2 ? scale : 1) % R::q);
  }
  return table;
}

template <class R>
LC_TABLE Twiddles<R> twiddles = make_twiddles<R>();

// Splits the values of a node between its children. That adds less than 1.02 q to their size.
template <class R, int Half>
LC_HD void split_once(std::int32_t* v, int node) {
  const Factor zeta = twiddles<R>.forward[node];
  for (int i = 0; i < Half; ++i) {
    const std::int32_t t = R::multiply(v[i + Half], zeta);
    LC_BOUND(bound::below(t, R::q + R::q / 50 + 1));
    v[i + Half] = v[i] - t;
    v[i] += t;
  }
}

// Undoes split_once, but for a factor of 2, so each level doubles the size of the values. At the
// root, it also scales them and brings them into [0, q).
template <class R, int Half, bool Root>
LC_HD void merge_once(std::int32_t* v, int node) {
  const Factor zeta = twiddles<R>.inverse[node];
  for (int i = 0; i < Half; ++i) {
    const std::int32_t sum = v[i] + v[i + Half];
    const std::int32_t difference = R::multiply(v[i] - v[i + Half], zeta);
    v[i] = Root ? R::canonical(R::multiply(sum, twiddles<R>.inverse[0])) : sum;
    v[i + Half] = Root ? R::canonical(difference) : difference;
  }
}

// The whole tree from the level whose nodes have 2 * Half values.
template <class R, int Half = R::n / 2>
void split_tree(std::int32_t* v) {
  constexpr int nodes = R::n / (2 * Half);
  for (int node = 0; node < nodes; ++node) {
    split_once<R, Half>(v + 2 * Half * node, nodes + node);
  }
  if constexpr (Half > R::leaf) {
    split_tree<R, Half / 2>(v);
  }
}

template <class R, int Half = R::n / 2>
void merge_tree(std::int32_t* v) {
  constexpr int nodes = R::n / (2 * Half);
  if constexpr (Half > R::leaf) {
    merge_tree<R, Half / 2>(v);
  }
  for (int node = 0; node < nodes; ++node) {
    merge_once<R, Half, nodes == 1>(v + 2 * Half * node, nodes + node);
  }
}

// A transform adds less than 1.02 q log n to the size of the values, which must stay below 2^27. In
// a ring whose leaves are pairs, a twin may work in 16 bits. So they start below this in size.
template <class R>
constexpr std::int32_t ntt_input_limit = R::leaf == 2
                                             ? R::q
                                             : (1 << 27) - (R::q + R::q / 50 + 1) * R::log_n;

template <class R>
void ntt(Solo /*team*/, NttPoly<R, Solo>& out, const Poly<R, Solo>& in) {
  LC_BOUND(bound::below(in.slots, ntt_input_limit<R>));
  out.entries = in;
  split_tree<R>(out.entries.slots);
}

// out = 2^32 * NTT^-1(in) in [0, q): it suits Montgomery products.
template <class R>
void inverse_ntt(Solo /*team*/, Poly<R, Solo>& out, const NttPoly<R, Solo>& in) {
  LC_BOUND(bound::below(in.entries.slots, R::q));
  out = in.entries;
  merge_tree<R>(out.slots);
}

// out = NTT^-1(sum of a[j] * b[j]) in [0, q). The sum must stay below 2^31 q, and `a` comes from an
// earlier stage.
template <int Terms, class R>
void inner_product(Solo /*team*/, Poly<R, Solo>& out, const StoredNtt<R>* a,
                   const NttPoly<R, Solo>* b) {
  for (int i = 0; i < R::n; ++i) {
    std::int64_t sum = 0;
    for (int j = 0; j < Terms; ++j) {
      sum += std::int64_t{a[j].entries.values[i]} * b[j].entries.slots[i];
    }
    out.slots[i] = R::montgomery_reduce(sum);
  }
  merge_tree<R>(out.slots);
}

// Calls f on the first of each two neighbouring entries that this lane holds of a transform. The
// second is in the next slot.
template <class R, class F>
LC_HD void each_pair(Solo team, F f) {
  team.each<R::n / 2>([&](At pair) { f(At{2 * pair.index, 2 * pair.slot}); });
}

template <class R, std::derived_from<Solo> Team>
LC_HD void store(Solo /*team*/, StoredNtt<R>& to, const NttPoly<R, Team>& from) {
  for (int i = 0; i < R::n; ++i) {
    to.entries.values[i] = from.entries.slots[i];
  }
}

}  // namespace latcrypt::ring
