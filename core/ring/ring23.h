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

// Splits the Size values of tree node `node` down to single values. Each level adds less than
// 1.02 q to their size.
template <int Size>
LC_HD void split(std::int32_t* v, int node) {
  if constexpr (Size > 1) {
    const Factor zeta = twiddles.forward[node];
    for (int i = 0; i < Size / 2; ++i) {
      const std::int32_t t = multiply(v[i + Size / 2], zeta);
      v[i + Size / 2] = v[i] - t;
      v[i] += t;
    }
    split<Size / 2>(v, 2 * node);
    split<Size / 2>(v + Size / 2, 2 * node + 1);
  }
}

// Undoes split, but for a factor of Size. Each level doubles the size of the values, and
// 256 q < 2^31. At the root, it also scales them and brings them into [0, q).
template <int Size, bool Root = false>
LC_HD void merge(std::int32_t* v, int node) {
  if constexpr (Size > 1) {
    merge<Size / 2>(v, 2 * node);
    merge<Size / 2>(v + Size / 2, 2 * node + 1);
    const Factor zeta = twiddles.inverse[node];
    for (int i = 0; i < Size / 2; ++i) {
      const std::int32_t sum = v[i] + v[i + Size / 2];
      const std::int32_t difference = multiply(v[i] - v[i + Size / 2], zeta);
      v[i] = Root ? canonical(multiply(sum, twiddles.inverse[0])) : sum;
      v[i + Size / 2] = Root ? canonical(difference) : difference;
    }
  }
}

// Algorithm 41, for coefficients of size at most q.
template <std::derived_from<Solo> Team>
void ntt(Solo /*team*/, NttPoly<Team>& out, const Poly<Team>& in) {
  out.entries = in;
  split<n>(out.entries.slots, 1);
}

// out = NTT^-1(sum of a[j] * b[j]) in [0, q), by Algorithms 42, 45 and 48. The sum must stay below
// 2^31 q > 256 q^2, which holds for two terms, or for eight if seven have `a` in [0, q).
template <int Terms, std::derived_from<Solo> Team>
void inner_product(Solo /*team*/, Poly<Team>& out, const StoredNtt* a, const NttPoly<Team>* b) {
  for (int i = 0; i < n; ++i) {
    std::int64_t sum = 0;
    for (int j = 0; j < Terms; ++j) {
      sum += std::int64_t{a[j].entries.values[i]} * b[j].entries.slots[i];
    }
    out.slots[i] = montgomery_reduce(sum);
  }
  merge<n, true>(out.slots, 1);
}

template <std::derived_from<Solo> Team>
LC_HD void store(Solo /*team*/, StoredNtt& to, const NttPoly<Team>& from) {
  for (int i = 0; i < n; ++i) {
    to.entries.values[i] = from.entries.slots[i];
  }
}

}  // namespace latcrypt::ring23
