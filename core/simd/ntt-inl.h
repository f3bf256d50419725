// The vector twin of ring/ntt.h.
//
// Levels whose halves fill whole vectors need no shuffles. Below them, a pair of vectors is zipped
// before each level, which rotates the bits of every index by one, so that partners again face each
// other lane by lane. One more zip restores the order.
#if defined(LATCRYPT_SIMD_NTT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_NTT_INL_H
#undef LATCRYPT_SIMD_NTT_INL_H
#else
#define LATCRYPT_SIMD_NTT_INL_H
#endif

#include <bit>
#include <cstdint>

#include "core/primitives/bound.h"
#include "core/ring/ntt.h"
#include "core/simd/team-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {
namespace transform {

using Ints = hn::ScalableTag<std::int32_t>;
using Longs = hn::ScalableTag<std::int64_t>;
using Vec = hn::Vec<Ints>;
using WideVec = hn::Vec<Longs>;

constexpr int lanes = HWY_MAX_BYTES / 4;
constexpr int inner_levels = std::countr_zero(unsigned{lanes});

// The node that butterfly `pair` belongs to, in a level of n values whose nodes have 2 * half.
// After the zips, a lane's low bits are the high bits of its index in the two vectors.
constexpr int node_of(int n, int half, int pair) {
  if (half >= lanes) {
    return (n / 2 + pair) / half;
  }
  const int nodes = lanes / half;
  return n / 2 / half + pair / lanes * nodes + pair % nodes;
}

// The factors of the zipped levels, lane by lane.
template <int N>
struct InnerTwiddles {
  alignas(64) std::int32_t value[inner_levels][N / 2]{};
  alignas(64) std::int32_t quotient[inner_levels][N / 2]{};
  alignas(64) std::int32_t odd_quotient[inner_levels][N / 2]{};

  explicit constexpr InnerTwiddles(const ring::Factor* tree) {
    for (int level = 0; level < inner_levels; ++level) {
      for (int i = 0; i < N / 2; ++i) {
        const int node = node_of(N, lanes / 2 >> level, i);
        value[level][i] = tree[node].value;
        quotient[level][i] = tree[node].quotient;
        odd_quotient[level][i & ~1] = tree[node].quotient;
      }
    }
  }
};

template <class R>
inline constexpr InnerTwiddles<R::n> inner_forward{ring::twiddles<R>.forward};
template <class R>
inline constexpr InnerTwiddles<R::n> inner_inverse{ring::twiddles<R>.inverse};

HWY_INLINE Vec load(const std::int32_t* from) { return hn::Load(Ints{}, from); }
HWY_INLINE Vec all(std::int32_t value) { return hn::Set(Ints{}, value); }
HWY_INLINE void put(std::int32_t* to, Vec v) { hn::Store(v, Ints{}, to); }

// Brings each odd lane to the even one below it.
HWY_INLINE Vec odd_lanes(Vec v) { return hn::Shuffle2301(v); }

HWY_INLINE Vec high_halves(WideVec even, WideVec odd) {
  return hn::OddEven(hn::BitCast(Ints{}, odd), odd_lanes(hn::BitCast(Ints{}, even)));
}

struct Factors {
  Vec value;
  Vec quotient;
  Vec odd_quotient;
};

HWY_INLINE Factors spread(ring::Factor factor) {
  return {all(factor.value), all(factor.quotient), all(factor.quotient)};
}

// Those of the butterflies from number `pair` on, in the level whose nodes have 2 * Half values.
template <class R, int Half>
HWY_INLINE Factors factors(const ring::Factor* tree, const InnerTwiddles<R::n>& inner, int pair) {
  if constexpr (Half >= lanes) {
    return spread(tree[node_of(R::n, Half, pair)]);
  } else {
    constexpr int level = std::countr_zero(unsigned{lanes / Half}) - 1;
    return {load(inner.value[level] + pair), load(inner.quotient[level] + pair),
            load(inner.odd_quotient[level] + pair)};
  }
}

template <class R>
HWY_INLINE Vec multiply(Vec x, const Factors& by) {
  const Vec multiple =
      high_halves(hn::MulEven(x, by.quotient), hn::MulEven(odd_lanes(x), by.odd_quotient));
  // Unpinned, GCC multiplies by q in four shifts and sums, and takes the difference twice.
  Vec q = all(R::q);
  pin(q);
  Vec product = x * by.value - multiple * q;
  pin(product);
  return product;
}

// Leaves the results in the high halves.
template <class R>
HWY_INLINE WideVec montgomery_reduce(WideVec x) {
  const WideVec multiple = hn::MulEven(hn::BitCast(Ints{}, x), all(R::q_inverse));
  return x - hn::MulEven(hn::BitCast(Ints{}, multiple), all(R::q));
}

template <class R>
HWY_INLINE Vec canonical(Vec x) {
  const hn::RebindToUnsigned<Ints> d;
  const auto lifted = hn::Min(hn::BitCast(d, x), hn::BitCast(d, x + all(R::q)));
  return hn::BitCast(Ints{}, hn::Min(lifted, lifted - hn::Set(d, std::uint32_t{R::q})));
}

HWY_INLINE void zip(Vec& a, Vec& b) {
#if HWY_TARGET == HWY_AVX3
  const __m512i low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const Vec first{_mm512_permutex2var_epi32(a.raw, low, b.raw)};
  b = Vec{_mm512_permutex2var_epi32(a.raw, (Vec{low} + all(8)).raw, b.raw)};
  a = first;
#else
  const Vec lower = hn::InterleaveLower(Ints{}, a, b);  // within 128-bit blocks
  const Vec upper = hn::InterleaveUpper(Ints{}, a, b);
  a = lanes == 4 ? lower : hn::ConcatLowerLower(Ints{}, upper, lower);
  b = lanes == 4 ? upper : hn::ConcatUpperUpper(Ints{}, upper, lower);
#endif
}

HWY_INLINE void unzip(Vec& a, Vec& b) {
  const Vec even = hn::ConcatEven(Ints{}, b, a);
  b = hn::ConcatOdd(Ints{}, b, a);
  a = even;
}

// Each level is a pass of its own over the polynomial, so that neighbouring steps are independent.

template <class R, int Half>
HWY_INLINE void split(std::int32_t* out, const std::int32_t* in) {
  LC_UNROLL_SOME
  for (int pair = 0; pair < R::n / 2; pair += lanes) {
    constexpr int apart = Half < lanes ? lanes : Half;
    const int i = pair / apart * 2 * apart + pair % apart;
    Vec a = load(in + i);
    Vec b = load(in + i + apart);
    if constexpr (Half < lanes) {
      zip(a, b);
    }
    const Vec t =
        multiply<R>(b, factors<R, Half>(ring::twiddles<R>.forward, inner_forward<R>, pair));
    b = a - t;
    a += t;
    if constexpr (Half == 1) {
      zip(a, b);
    }
    put(out + i, a);
    put(out + i + apart, b);
  }
  if constexpr (Half > 1) {
    split<R, Half / 2>(out, out);
  }
}

template <class R, int Half>
HWY_INLINE void merge(std::int32_t* v) {
  LC_UNROLL_SOME
  for (int pair = 0; pair < R::n / 2; pair += lanes) {
    constexpr int apart = Half < lanes ? lanes : Half;
    const int i = pair / apart * 2 * apart + pair % apart;
    Vec a = load(v + i);
    Vec b = load(v + i + apart);
    if constexpr (Half == 1) {
      unzip(a, b);
    }
    const Vec difference = a - b;
    a += b;
    b = multiply<R>(difference,
                    factors<R, Half>(ring::twiddles<R>.inverse, inner_inverse<R>, pair));
    if constexpr (Half < lanes) {
      unzip(a, b);
    }
    if constexpr (Half == R::n / 2) {
      a = canonical<R>(multiply<R>(a, spread(ring::twiddles<R>.inverse[0])));
      b = canonical<R>(b);
    }
    put(v + i, a);
    put(v + i + apart, b);
  }
  if constexpr (Half < R::n / 2) {
    merge<R, 2 * Half>(v);
  }
}

template <class R>
HWY_NOINLINE void inverse(std::int32_t* v) {
  static_assert(R::leaf == 1, "short_ntt-inl.h has the other kind");
  merge<R, 1>(v);
}

}  // namespace transform

template <class R>
HWY_NOINLINE void ntt(Team /*team*/, ring::NttPoly<R, Team>& out, const ring::Poly<R, Team>& in) {
  LC_BOUND(bound::below(in.slots, ring::ntt_input_limit<R>));
  static_assert(R::leaf == 1, "short_ntt-inl.h has the other kind");
  transform::split<R, R::n / 2>(out.entries.slots, in.slots);
}

template <class R>
void inverse_ntt(Team /*team*/, ring::Poly<R, Team>& out, const ring::NttPoly<R, Team>& in) {
  LC_BOUND(bound::below(in.entries.slots, R::q));
  out = in.entries;
  transform::inverse<R>(out.slots);
}

template <int Terms, class R>
HWY_NOINLINE void inner_product(Team /*team*/, ring::Poly<R, Team>& out,
                                const ring::StoredNtt<R>* a, const ring::NttPoly<R, Team>* b) {
  using namespace transform;
  for (int i = 0; i < R::n; i += lanes) {
    WideVec even = hn::Zero(Longs{});
    WideVec odd = hn::Zero(Longs{});
    LC_UNROLL
    for (int j = 0; j < Terms; ++j) {
      const Vec x = load(a[j].entries.values + i);
      const Vec y = load(b[j].entries.slots + i);
      even += hn::MulEven(x, y);
      odd += hn::MulEven(odd_lanes(x), odd_lanes(y));
    }
    put(out.slots + i, high_halves(montgomery_reduce<R>(even), montgomery_reduce<R>(odd)));
  }
  inverse<R>(out.slots);
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
