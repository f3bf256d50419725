// The vector twin of ring/ring23.h.
//
// Levels whose halves fill whole vectors need no shuffles. Below them, a pair of vectors is zipped
// before each level, which rotates the bits of every index by one, so that partners again face each
// other lane by lane. One more zip restores the order.
#if defined(LATCRYPT_SIMD_RING23_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_RING23_INL_H
#undef LATCRYPT_SIMD_RING23_INL_H
#else
#define LATCRYPT_SIMD_RING23_INL_H
#endif

#include <bit>
#include <cstdint>

#include "core/ring/ring23.h"
#include "core/simd/team-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {
namespace transform23 {

using ring23::n;
using ring23::q;
using Ints = hn::ScalableTag<std::int32_t>;
using Longs = hn::ScalableTag<std::int64_t>;
using Vec = hn::Vec<Ints>;
using WideVec = hn::Vec<Longs>;

constexpr int lanes = HWY_MAX_BYTES / 4;
constexpr int inner_levels = std::countr_zero(unsigned{lanes});

// The factors of the zipped levels, lane by lane.
struct InnerTwiddles {
  alignas(64) std::int32_t value[inner_levels][n / 2]{};
  alignas(64) std::int32_t quotient[inner_levels][n / 2]{};
  alignas(64) std::int32_t odd_quotient[inner_levels][n / 2]{};

  explicit constexpr InnerTwiddles(const ring23::Factor* tree) {
    for (int level = 0; level < inner_levels; ++level) {
      for (int i = 0; i < n / 2; ++i) {
        // After level + 1 zips, a lane's low bits are the high bits of its index in the pair.
        const int nodes_per_pair = 2 << level;
        const int node = (n / lanes << level) + i / lanes * nodes_per_pair + i % nodes_per_pair;
        value[level][i] = tree[node].value;
        quotient[level][i] = tree[node].quotient;
        odd_quotient[level][i & ~1] = tree[node].quotient;
      }
    }
  }
};

inline constexpr InnerTwiddles inner_forward{ring23::twiddles.forward};
inline constexpr InnerTwiddles inner_inverse{ring23::twiddles.inverse};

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

HWY_INLINE Factors spread(ring23::Factor factor) {
  return {all(factor.value), all(factor.quotient), all(factor.quotient)};
}

HWY_INLINE Factors inner_factors(const InnerTwiddles& table, int level, int pair_start) {
  const int i = pair_start / 2;
  return {load(table.value[level] + i), load(table.quotient[level] + i),
          load(table.odd_quotient[level] + i)};
}

HWY_INLINE Vec multiply(Vec x, const Factors& factors) {
  const Vec multiple = high_halves(hn::MulEven(x, factors.quotient),
                                   hn::MulEven(odd_lanes(x), factors.odd_quotient));
  return x * factors.value - multiple * all(q);
}

// Leaves the results in the high halves.
HWY_INLINE WideVec montgomery_reduce(WideVec x) {
  const WideVec multiple = hn::MulEven(hn::BitCast(Ints{}, x), all(ring23::q_inverse));
  return x - hn::MulEven(hn::BitCast(Ints{}, multiple), all(q));
}

HWY_INLINE Vec canonical(Vec x) {
  const hn::RebindToUnsigned<Ints> d;
  const auto lifted = hn::Min(hn::BitCast(d, x), hn::BitCast(d, x + all(q)));
  return hn::BitCast(Ints{}, hn::Min(lifted, lifted - hn::Set(d, std::uint32_t{q})));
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

template <int Half>
HWY_INLINE void split(std::int32_t* out, const std::int32_t* in) {
  LC_UNROLL
  for (int pair = 0; pair < n / 2; pair += lanes) {
    constexpr int apart = Half < lanes ? lanes : Half;
    const int i = pair / apart * 2 * apart + pair % apart;
    Vec a = load(in + i);
    Vec b = load(in + i + apart);
    Vec t;
    if constexpr (Half >= lanes) {
      t = multiply(b, spread(ring23::twiddles.forward[(n / 2 + pair) / Half]));
    } else {
      zip(a, b);
      t = multiply(b,
                   inner_factors(inner_forward, std::countr_zero(unsigned{lanes / Half}) - 1, i));
    }
    b = a - t;
    a += t;
    if constexpr (Half == 1) {
      zip(a, b);
    }
    put(out + i, a);
    put(out + i + apart, b);
  }
  if constexpr (Half > 1) {
    split<Half / 2>(out, out);
  }
}

template <int Half>
HWY_INLINE void merge(std::int32_t* v) {
  LC_UNROLL
  for (int pair = 0; pair < n / 2; pair += lanes) {
    constexpr int apart = Half < lanes ? lanes : Half;
    const int i = pair / apart * 2 * apart + pair % apart;
    Vec a = load(v + i);
    Vec b = load(v + i + apart);
    if constexpr (Half == 1) {
      unzip(a, b);
    }
    const Vec difference = a - b;
    a += b;
    if constexpr (Half >= lanes) {
      b = multiply(difference, spread(ring23::twiddles.inverse[(n / 2 + pair) / Half]));
    } else {
      b = multiply(difference,
                   inner_factors(inner_inverse, std::countr_zero(unsigned{lanes / Half}) - 1, i));
      unzip(a, b);
    }
    if constexpr (Half == n / 2) {
      a = canonical(multiply(a, spread(ring23::twiddles.inverse[0])));
      b = canonical(b);
    }
    put(v + i, a);
    put(v + i + apart, b);
  }
  if constexpr (Half < n / 2) {
    merge<2 * Half>(v);
  }
}

HWY_NOINLINE inline void inverse(std::int32_t* v) { merge<1>(v); }

}  // namespace transform23

HWY_NOINLINE inline void ntt(Team /*team*/, ring23::NttPoly<Team>& out,
                             const ring23::Poly<Team>& in) {
  transform23::split<ring23::n / 2>(out.entries.slots, in.slots);
}

template <int Terms>
HWY_NOINLINE void inner_product(Team /*team*/, ring23::Poly<Team>& out, const ring23::StoredNtt* a,
                                const ring23::NttPoly<Team>* b) {
  using namespace transform23;
  for (int i = 0; i < n; i += lanes) {
    WideVec even = hn::Zero(Longs{});
    WideVec odd = hn::Zero(Longs{});
    LC_UNROLL
    for (int j = 0; j < Terms; ++j) {
      const Vec x = load(a[j].entries.values + i);
      const Vec y = load(b[j].entries.slots + i);
      even += hn::MulEven(x, y);
      odd += hn::MulEven(odd_lanes(x), odd_lanes(y));
    }
    put(out.slots + i, high_halves(montgomery_reduce(even), montgomery_reduce(odd)));
  }
  inverse(out.slots);
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
