// The vector twin of ring/wide_ntt.h. Its lowest levels zip pairs of vectors, as in ntt-inl.h.
#if defined(LATCRYPT_SIMD_WIDE_NTT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_WIDE_NTT_INL_H
#undef LATCRYPT_SIMD_WIDE_NTT_INL_H
#else
#define LATCRYPT_SIMD_WIDE_NTT_INL_H
#endif

#include <algorithm>
#include <cstdint>

#include "core/ring/wide_ntt.h"
#include "core/simd/ntt-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {
namespace wide {

using ring::WideFactor;
using ring::WideNtt;
using transform::all;
using transform::Ints;
using transform::lanes;
using transform::Longs;
using transform::odd_lanes;
using transform::Vec;
using transform::WideVec;
using Words = hn::RebindToUnsigned<Ints>;

constexpr int tile = 64;  // shorter transforms are left to the portable code

HWY_INLINE Vec load(const std::int32_t* from) { return hn::LoadU(Ints{}, from); }
HWY_INLINE void put(std::int32_t* to, Vec v) { hn::StoreU(v, Ints{}, to); }
HWY_INLINE Vec all_words(std::uint32_t word) { return all(static_cast<std::int32_t>(word)); }
HWY_INLINE Vec lane_numbers() { return hn::Iota(Ints{}, 0); }

HWY_INLINE Vec pick(Vec from, Vec indices) {
  return hn::TableLookupLanes(from, hn::IndicesFromVec(Ints{}, indices));
}

// Lanes are unsigned words here.

HWY_INLINE Vec least(Vec a, Vec b) {
  return hn::BitCast(Ints{}, hn::Min(hn::BitCast(Words{}, a), hn::BitCast(Words{}, b)));
}

HWY_INLINE WideVec even_products(Vec a, Vec b) {
  return hn::BitCast(Longs{}, hn::MulEven(hn::BitCast(Words{}, a), hn::BitCast(Words{}, b)));
}

struct Factors {
  Vec value;
  Vec quotient;
};

HWY_INLINE Factors everywhere(WideFactor factor) {
  return {all_words(factor.value), all_words(factor.quotient)};
}

// Lane i gets from[indices[i]], of at most lanes / 2.
HWY_INLINE Factors pick(const WideFactor* from, Vec indices) {
  const Vec words = load(reinterpret_cast<const std::int32_t*>(from));
  return {pick(words, indices + indices), pick(words, indices + indices + all(1))};
}

// Lane i gets from[i % Count].
template <int Count>
HWY_INLINE Factors repeated(const WideFactor* from) {
  if constexpr (Count < lanes) {
    return pick(from, lane_numbers() & all(Count - 1));
  } else {
    const auto* words = reinterpret_cast<const std::int32_t*>(from);
    Factors factors{load(words), load(words + lanes)};
    transform::unzip(factors.value, factors.quotient);
    return factors;
  }
}

struct Arithmetic {
  Vec q;

  [[nodiscard]] HWY_INLINE Vec lift(Vec x) const { return least(x, x + q); }
  [[nodiscard]] HWY_INLINE Vec reduce_once(Vec x) const { return least(x, x - q); }

  [[nodiscard]] HWY_INLINE Vec multiply(Vec x, const Factors& by) const {
    const Vec multiple = transform::high_halves(
        even_products(x, by.quotient), even_products(odd_lanes(x), odd_lanes(by.quotient)));
    return reduce_once(x * by.value - multiple * q);
  }

  [[nodiscard]] HWY_INLINE Vec montgomery_reduce(WideVec even, WideVec odd, Vec q_inverse) const {
    const auto even_multiple = even_products(hn::BitCast(Ints{}, even), q_inverse);
    const auto odd_multiple = even_products(hn::BitCast(Ints{}, odd), q_inverse);
    return lift(transform::high_halves(even - even_products(hn::BitCast(Ints{}, even_multiple), q),
                                       odd - even_products(hn::BitCast(Ints{}, odd_multiple), q)));
  }

  HWY_INLINE void split(Vec& low, Vec& high, const Factors& zeta) const {
    const Vec t = multiply(high, zeta);
    high = lift(low - t);
    low = reduce_once(low + t);
  }

  HWY_INLINE void merge(Vec& low, Vec& high, const Factors& zeta_inverse) const {
    const Vec difference = low - high + q;
    low = reduce_once(low + high);
    high = multiply(difference, zeta_inverse);
  }
};

// A level whose halves fill whole vectors. The root lifts its input, or scales its output.
template <bool Forward, bool Root>
HWY_INLINE void outer_level(const WideNtt& ntt, std::int32_t* out, const std::int32_t* in,
                            int half) {
  const Arithmetic mod{all_words(ntt.q)};
  const Factors scale = everywhere(ntt.scale);
  const int n = ntt.n();
  const WideFactor* factor = (Forward ? ntt.factors : ntt.inverses()) + n / (2 * half);
  for (int start = 0; start < n; start += 2 * half) {
    const Factors zeta = everywhere(*factor++);
    for (int i = start; i < start + half; i += lanes) {
      Vec low = load(in + i);
      Vec high = load(in + i + half);
      if constexpr (Forward) {
        low = Root ? mod.lift(low) : low;
        high = Root ? mod.lift(high) : high;
        mod.split(low, high, zeta);
      } else {
        mod.merge(low, high, zeta);
        low = Root ? mod.multiply(low, scale) : low;
        high = Root ? mod.multiply(high, scale) : high;
      }
      put(out + i, low);
      put(out + i + half, high);
    }
  }
}

// The levels from Half down. Those within leaves only move their values.
template <int Half>
HWY_INLINE void split_inner(const WideNtt& ntt, std::int32_t* v) {
  const Arithmetic mod{all_words(ntt.q)};
  const int n = ntt.n();
  const bool splits = Half >= ntt.leaf();
  const WideFactor* factors = ntt.factors;
  for (int i = 0; i < n; i += 2 * lanes) {
    Vec low = load(v + i);
    Vec high = load(v + i + lanes);
    transform::zip(low, high);
    if (splits) {
      mod.split(low, high, repeated<lanes / Half>(factors + (n + i) / (2 * Half)));
    }
    if constexpr (Half == 1) {
      transform::zip(low, high);
    }
    put(v + i, low);
    put(v + i + lanes, high);
  }
  if constexpr (Half > 1) {
    split_inner<Half / 2>(ntt, v);
  }
}

template <int Half>
HWY_INLINE void merge_inner(const WideNtt& ntt, std::int32_t* out, const std::int32_t* in) {
  const Arithmetic mod{all_words(ntt.q)};
  const int n = ntt.n();
  const bool merges = Half >= ntt.leaf();
  const WideFactor* factors = ntt.inverses();
  for (int i = 0; i < n; i += 2 * lanes) {
    Vec low = load(in + i);
    Vec high = load(in + i + lanes);
    if constexpr (Half == 1) {
      low = mod.lift(low);
      high = mod.lift(high);
      transform::unzip(low, high);
    }
    if (merges) {
      mod.merge(low, high, repeated<lanes / Half>(factors + (n + i) / (2 * Half)));
    }
    transform::unzip(low, high);
    put(out + i, low);
    put(out + i + lanes, high);
  }
  if constexpr (2 * Half < lanes) {
    merge_inner<2 * Half>(ntt, out, out);
  }
}

// The products of the leaves in the tile from `start`. Term j of each is a_j times x^j b, whose
// coefficients come from b or, where they have wrapped around, from x^leaf b.
HWY_INLINE void multiply_leaves(const WideNtt& ntt, std::int32_t* out, const std::int32_t* a,
                                const std::int32_t* b, int start) {
  constexpr int margin = ring::largest_wide_leaf;
  const Arithmetic mod{all_words(ntt.q)};
  const int leaf = ntt.leaf();
  const Vec leaf_starts = lane_numbers() & all(-leaf);
  std::int32_t left[tile + margin] = {};
  std::int32_t right[margin + tile] = {};
  std::int32_t wrapped[tile + margin] = {};
  for (int i = 0; i < tile; i += lanes) {
    const int place = ntt.n() + start + i;
    const Vec parents = hn::ShiftRightSame(lane_numbers(), ntt.log_leaf + 1);
    const Vec values = load(b + start + i);
    const Vec turned =
        mod.multiply(values, pick(ntt.factors + (place >> (ntt.log_leaf + 1)), parents));
    const auto is_first = ((lane_numbers() + all(place)) & all(leaf)) == all(0);
    put(left + i, load(a + start + i));
    put(right + margin + i, values);
    put(wrapped + i, hn::IfThenElse(is_first, turned, mod.q - turned));
  }
  for (int i = 0; i < tile; i += lanes) {
    const Vec powers = (lane_numbers() + all(i)) & all(leaf - 1);
    WideVec even = hn::Zero(Longs{});
    WideVec odd = hn::Zero(Longs{});
    for (int j = 0; j < leaf; ++j) {
      const Vec x = pick(load(left + (i & -leaf) + j), leaf_starts);
      const Vec y = hn::IfThenElse(powers < all(j), load(wrapped + i + leaf - j),
                                   load(right + margin + i - j));
      even += even_products(x, y);
      odd += even_products(x, odd_lanes(y));  // neighbours are in the same leaf
    }
    put(out + start + i, mod.montgomery_reduce(even, odd, all_words(ntt.q_inverse)));
  }
}

}  // namespace wide

inline HWY_NOINLINE void wide_forward(Team team, ring::WideNtt ntt, std::int32_t* out,
                                      const std::int32_t* in) {
  using namespace wide;
  if (ntt.n() < tile) {
    ring::wide_forward(team, ntt, out, in);
    return;
  }
  outer_level<true, true>(ntt, out, in, ntt.n() / 2);
  for (int half = ntt.n() / 4; half >= std::max(lanes, ntt.leaf()); half /= 2) {
    outer_level<true, false>(ntt, out, out, half);
  }
  if (ntt.leaf() < lanes) {
    split_inner<lanes / 2>(ntt, out);
  }
}

inline HWY_NOINLINE void wide_multiply(Team team, ring::WideNtt ntt, std::int32_t* __restrict out,
                                       const std::int32_t* a, const std::int32_t* b) {
  using namespace wide;
  if (ntt.n() < tile) {
    ring::wide_multiply(team, ntt, out, a, b);
  } else if (ntt.log_leaf != 0) {
    for (int start = 0; start < ntt.n(); start += tile) {
      multiply_leaves(ntt, out, a, b, start);
    }
  } else {
    const Arithmetic mod{all_words(ntt.q)};
    for (int i = 0; i < ntt.n(); i += lanes) {
      const Vec x = wide::load(a + i);
      const Vec y = wide::load(b + i);
      put(out + i,
          mod.montgomery_reduce(even_products(x, y), even_products(odd_lanes(x), odd_lanes(y)),
                                all_words(ntt.q_inverse)));
    }
  }
}

inline HWY_NOINLINE void wide_inverse(Team team, ring::WideNtt ntt, std::int32_t* out,
                                      const std::int32_t* in) {
  using namespace wide;
  if (ntt.n() < tile) {
    ring::wide_inverse(team, ntt, out, in);
    return;
  }
  merge_inner<1>(ntt, out, in);
  for (int half = std::max(lanes, ntt.leaf()); half < ntt.n() / 2; half *= 2) {
    outer_level<false, false>(ntt, out, out, half);
  }
  outer_level<false, true>(ntt, out, out, ntt.n() / 2);
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
