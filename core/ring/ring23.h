// The ring Z_q[x] / (x^256 + 1) of ML-DSA and its transform (FIPS 204, section 7.5), in portable
// code. The ranges stated here bind every back end.
#pragma once

#include <concepts>
#include <cstdint>

#include "core/primitives/team.h"
#include "core/ring/field23.h"

namespace latcrypt::ring23 {

constexpr int n = 256;

template <class Team>
using Poly = Share<Team, n>;

// A transform, with entries below 10 q in size. Which lane holds which entry is the team's affair.
template <class Team>
struct NttPoly {
  Share<Team, n> entries;
};

// A transform in memory, in the standard's order.
struct StoredNtt {
  Stored<n> entries;
};

// The transform is a binary tree of splittings. Node m uses zeta^BitRev8(m), and its children are
// 2m and 2m + 1.
struct Twiddles {
  Factor forward[n];
  // The inverses. Node 1 also carries the final scaling by 2^32 / 256, which entry 0 holds alone.
  Factor inverse[n];
};

constexpr Twiddles make_twiddles() {
  constexpr int zeta = 1753;  // of order 512
  constexpr std::int64_t scale = power_vartime(2, 24);
  Twiddles table{};
  for (int m = 0; m < n; ++m) {
    int reversed = 0;
    for (int bit = 0; bit < 8; ++bit) {
      reversed |= (m >> bit & 1) << (7 - bit);
    }
    table.forward[m] = make_factor(power_vartime(zeta, reversed));
    table.inverse[m] = make_factor(power_vartime(zeta, 512 - reversed) * (m < 2 ? scale : 1) % q);
  }
  return table;
}

LC_TABLE Twiddles twiddles = make_twiddles();

// Splits the values of a node between its children. That adds less than 1.02 q to their size.
template <int Half>
LC_HD void split_once(std::int32_t* v, int node) {
  const Factor zeta = twiddles.forward[node];
  for (int i = 0; i < Half; ++i) {
    const std::int32_t t = multiply(v[i + Half], zeta);
    v[i + Half] = v[i] - t;
    v[i] += t;
  }
}

// Undoes split_once, but for a factor of 2. Each level doubles the size of the values, and
// 256 q < 2^31. At the root, it also scales them and brings them into [0, q).
template <int Half, bool Root>
LC_HD void merge_once(std::int32_t* v, int node) {
  const Factor zeta = twiddles.inverse[node];
  for (int i = 0; i < Half; ++i) {
    const std::int32_t sum = v[i] + v[i + Half];
    const std::int32_t difference = multiply(v[i] - v[i + Half], zeta);
    v[i] = Root ? canonical(multiply(sum, twiddles.inverse[0])) : sum;
    v[i + Half] = Root ? canonical(difference) : difference;
  }
}

// The whole tree from the level whose nodes have 2 * Half values.
template <int Half>
void split_tree(std::int32_t* v) {
  for (int node = 0; node < n / (2 * Half); ++node) {
    split_once<Half>(v + 2 * Half * node, n / (2 * Half) + node);
  }
  if constexpr (Half > 1) {
    split_tree<Half / 2>(v);
  }
}

template <int Half>
void merge_tree(std::int32_t* v) {
  if constexpr (Half > 1) {
    merge_tree<Half / 2>(v);
  }
  for (int node = 0; node < n / (2 * Half); ++node) {
    merge_once<Half, Half == n / 2>(v + 2 * Half * node, n / (2 * Half) + node);
  }
}

// Algorithm 41, for coefficients of size at most q.
inline void ntt(Solo /*team*/, NttPoly<Solo>& out, const Poly<Solo>& in) {
  out.entries = in;
  split_tree<n / 2>(out.entries.slots);
}

// out = NTT^-1(sum of a[j] * b[j]) in [0, q), by Algorithms 42, 45 and 48. The sum must stay below
// 2^31 q > 256 q^2, which holds for two terms, or for eight if seven have `a` in [0, q).
template <int Terms>
void inner_product(Solo /*team*/, Poly<Solo>& out, const StoredNtt* a, const NttPoly<Solo>* b) {
  for (int i = 0; i < n; ++i) {
    std::int64_t sum = 0;
    for (int j = 0; j < Terms; ++j) {
      sum += std::int64_t{a[j].entries.values[i]} * b[j].entries.slots[i];
    }
    out.slots[i] = montgomery_reduce(sum);
  }
  merge_tree<n / 2>(out.slots);
}

template <std::derived_from<Solo> Team>
LC_HD void store(Solo /*team*/, StoredNtt& to, const NttPoly<Team>& from) {
  for (int i = 0; i < n; ++i) {
    to.entries.values[i] = from.entries.slots[i];
  }
}

}  // namespace latcrypt::ring23
