// The number-theoretic transform for a modulus below 2^31 and a length that are chosen at run time,
// on arrays in memory, in constant time. The tree of splittings is that of ntt.h. Where the modulus
// lacks the roots for all of it, it ends early, at leaves that are multiplied directly.
//
// The whole team calls each operation, unqualified, so that a back end's twin is found. Arrays are
// aligned to 16 bytes, and every lane must see their contents; afterwards every lane sees the
// result. A warp needs its board. Transforms are the same on every back end.
#pragma once

#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/team.h"

namespace latcrypt::ring {

// A constant prepared for Shoup's multiplication.
struct alignas(8) WideFactor {
  std::uint32_t value;     // in [0, q)
  std::uint32_t quotient;  // value * 2^32 / q, rounded down
};

// Arithmetic on residues in [0, q), for q in [2, 2^31).
struct WideModulus {
  std::uint32_t q;

  // For a two's-complement word.
  [[nodiscard]] LC_HD std::uint32_t lift(std::uint32_t x) const {
    LC_BOUND(bound::in(static_cast<std::int32_t>(x), -std::int64_t{q}, q));
#if defined(__CUDA_ARCH__)
    return umin(x, x + q);
#else
    return x + (static_cast<std::uint32_t>(ct::negative(static_cast<std::int32_t>(x))) & q);
#endif
  }

  [[nodiscard]] LC_HD std::uint32_t reduce_once(std::uint32_t x) const {
    LC_BOUND(x < 2 * q);
#if defined(__CUDA_ARCH__)
    return umin(x, x - q);
#else
    return lift(x - q);
#endif
  }

  // For any word x.
  [[nodiscard]] LC_HD std::uint32_t multiply(std::uint32_t x, WideFactor factor) const {
    const auto multiple = static_cast<std::uint32_t>(std::uint64_t{x} * factor.quotient >> 32);
    return reduce_once(x * factor.value - multiple * q);
  }

  [[nodiscard]] LC_HD WideFactor factor_vartime(std::uint32_t residue) const {
    LC_BOUND(residue < q);
    return {residue, static_cast<std::uint32_t>((std::uint64_t{residue} << 32) / q)};
  }
};

constexpr int largest_wide_leaf = 16;

// Z_q[x] / (x^n + 1) or (x^n - 1), for odd q, as a stage takes it. WideTables makes one.
struct WideNtt : WideModulus {
  std::uint32_t q_inverse;  // modulo 2^32
  int log_n;
  int log_leaf;               // below log_n, and leaf * q < 2^32
  WideFactor scale;           // 2^32 / leaves
  const WideFactor* factors;  // of each node, and then their inverses

  [[nodiscard]] LC_HD int n() const { return 1 << log_n; }
  [[nodiscard]] LC_HD int leaf() const { return 1 << log_leaf; }
  [[nodiscard]] LC_HD int leaves() const { return 1 << (log_n - log_leaf); }
  [[nodiscard]] LC_HD const WideFactor* inverses() const { return factors + leaves(); }

  // x / 2^32.
  [[nodiscard]] LC_HD std::uint32_t montgomery_reduce(std::uint64_t x) const {
    LC_BOUND(x >> 32 < q);
    const std::uint32_t multiple = static_cast<std::uint32_t>(x) * q_inverse;
    return lift(static_cast<std::uint32_t>(x >> 32) -
                static_cast<std::uint32_t>(std::uint64_t{multiple} * q >> 32));
  }

  LC_HD void split(std::uint32_t& low, std::uint32_t& high, WideFactor zeta) const {
    LC_BOUND(low < q);
    const std::uint32_t t = multiply(high, zeta);
    high = lift(low - t);
    low = reduce_once(low + t);
  }

  // Undoes split, but for a factor of 2.
  LC_HD void merge(std::uint32_t& low, std::uint32_t& high, WideFactor zeta_inverse) const {
    LC_BOUND(low < q && high < q);
    const std::uint32_t difference = low - high + q;
    low = reduce_once(low + high);
    high = multiply(difference, zeta_inverse);
  }
};

LC_HD std::uint32_t* as_words(std::int32_t* values) {
  return reinterpret_cast<std::uint32_t*>(values);
}

LC_HD const std::uint32_t* as_words(const std::int32_t* values) {
  return reinterpret_cast<const std::uint32_t*>(values);
}

// Calls step(low, high, node) on each pair of one level, which are 2^log_half apart.
template <class Team, class Step>
LC_HD void wide_level(Team team, int log_n, std::uint32_t* v, int log_half, Step step) {
  const int pairs = 1 << (log_n - 1);
  spread(team, pairs, [&](int pair) {
    const int node = pair >> log_half;
    const int low = pair + (node << log_half);
    step(v[low], v[low + (1 << log_half)], (pairs >> log_half) + node);
  });
}

// out = NTT(in) in [0, q), for coefficients in [-q, q). `out` may be `in`.
template <class Team>
LC_HD void wide_forward(Team team, WideNtt ntt, std::int32_t* out, const std::int32_t* in) {
  spread(team, ntt.n(), [&](int i) { as_words(out)[i] = ntt.lift(as_words(in)[i]); });
  LC_ROLLED
  for (int log_half = ntt.log_n - 1; log_half >= ntt.log_leaf; --log_half) {
    wide_level(team, ntt.log_n, as_words(out), log_half,
               [&](std::uint32_t& low, std::uint32_t& high, int node) {
                 ntt.split(low, high, ntt.factors[node]);
               });
  }
}

// out = a * b / 2^32 in [0, q), for two transforms, neither of which is `out`.
template <class Team>
LC_HD void wide_multiply(Team team, WideNtt ntt, std::int32_t* __restrict out,
                         const std::int32_t* a, const std::int32_t* b) {
  if (ntt.log_leaf == 0) {
    spread(team, ntt.n(), [&](int i) {
      as_words(out)[i] = ntt.montgomery_reduce(std::uint64_t{as_words(a)[i]} * as_words(b)[i]);
    });
    return;
  }
  spread(team, ntt.n(), [&](int i) {
    const int k = i & (ntt.leaf() - 1);
    std::uint64_t sum = 0;
    std::uint64_t wrapped = 0;
    for (int j = 0; j < ntt.leaf(); ++j) {
      const std::uint64_t term =
          std::uint64_t{as_words(a)[i - k + j]} * as_words(b)[i - k + ((k - j) & (ntt.leaf() - 1))];
      sum += j <= k ? term : 0;
      wrapped += j <= k ? 0 : term;
    }
    // In a node's first child x^leaf is its factor, and in the second the negative.
    const int leaf = ntt.leaves() + (i >> ntt.log_leaf);
    std::uint32_t first = ntt.montgomery_reduce(sum);
    std::uint32_t second = ntt.montgomery_reduce(wrapped);
    ntt.split(first, second, ntt.factors[leaf / 2]);
    as_words(out)[i] = leaf % 2 == 0 ? first : second;
  });
}

// out = 2^32 * NTT^-1(in) in [0, q), for entries in [-q, q): it suits a result of wide_multiply, or
// the difference of two. `out` may be `in`.
template <class Team>
LC_HD void wide_inverse(Team team, WideNtt ntt, std::int32_t* out, const std::int32_t* in) {
  spread(team, ntt.n(),
         [&](int i) { as_words(out)[i] = ntt.multiply(as_words(in)[i] + ntt.q, ntt.scale); });
  LC_ROLLED
  for (int log_half = ntt.log_leaf; log_half < ntt.log_n; ++log_half) {
    wide_level(team, ntt.log_n, as_words(out), log_half,
               [&](std::uint32_t& low, std::uint32_t& high, int node) {
                 ntt.merge(low, high, ntt.inverses()[node]);
               });
  }
}

}  // namespace latcrypt::ring
