// The vector twin of ring/ntt.h for ML-KEM's ring, whose values fit 16 bits. The two coefficients
// of a leaf always go together, so they share a 32-bit lane, and move as the lanes of ntt-inl.h do.
#if defined(LATCRYPT_SIMD_SHORT_NTT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_SHORT_NTT_INL_H
#undef LATCRYPT_SIMD_SHORT_NTT_INL_H
#else
#define LATCRYPT_SIMD_SHORT_NTT_INL_H
#endif

#include <bit>
#include <cstdint>

#include "core/primitives/bound.h"
#include "core/simd/ntt-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {
namespace short_transform {

using Shorts = hn::ScalableTag<std::int16_t>;
using Vec = hn::Vec<Shorts>;
using transform::lanes;

// A level adds at most 3/4 q on the way down. On the way up it doubles the sums, and every third
// one reduces them.
template <class R>
concept Fits = R::leaf == 2 && R::levels <= 8 && 8 * R::q <= INT16_MAX;

// Factors for Montgomery multiplication, lane by lane, for each level by the size of its halves.
template <class R>
struct Twiddles {
  alignas(64) std::int16_t value[R::levels][R::n / 2]{};  // times 2^16
  alignas(64) std::int16_t scaled[R::levels][R::n / 2]{};

  static constexpr std::int16_t value_of(std::int64_t factor) {
    return static_cast<std::int16_t>(R::make_factor(((factor + R::q) << 16) % R::q).value);
  }
  static constexpr std::int16_t scaled_of(std::int64_t factor) {
    return static_cast<std::int16_t>(std::int64_t{value_of(factor)} * R::q_inverse);
  }

  explicit constexpr Twiddles(const ring::Factor* tree) {
    for (int level = 0; level < R::levels; ++level) {
      for (int i = 0; i < R::n / 2; ++i) {
        const int factor = tree[transform::node_of(R::n / 2, 1 << level, i / 2)].value;
        value[level][i] = value_of(factor);
        scaled[level][i] = scaled_of(factor);
      }
    }
  }
};

template <class R>
inline constexpr Twiddles<R> forward{ring::twiddles<R>.forward};
template <class R>
inline constexpr Twiddles<R> inverse{ring::twiddles<R>.inverse};

// The result is at most 3/4 q in size.
template <class R>
HWY_INLINE Vec multiply(Vec x, Vec value, Vec scaled) {
  return hn::MulHigh(x, value) - hn::MulHigh(x * scaled, hn::Set(Shorts{}, R::q));
}

template <class R, int Half>
HWY_INLINE Vec twiddle(Vec x, const Twiddles<R>& table, int pair) {
  constexpr int level = std::countr_zero(unsigned{Half});
  return multiply<R>(x, hn::Load(Shorts{}, table.value[level] + 2 * pair),
                     hn::Load(Shorts{}, table.scaled[level] + 2 * pair));
}

template <class R, std::int32_t Factor>
HWY_INLINE Vec times(Vec x) {
  constexpr std::int16_t value = Twiddles<R>::value_of(Factor);
  constexpr std::int16_t scaled = Twiddles<R>::scaled_of(Factor);
  return multiply<R>(x, hn::Set(Shorts{}, value), hn::Set(Shorts{}, scaled));
}

template <auto Shuffle>
HWY_INLINE void shuffle(Vec& a, Vec& b) {
  transform::Vec first = hn::BitCast(transform::Ints{}, a);
  transform::Vec second = hn::BitCast(transform::Ints{}, b);
  Shuffle(first, second);
  a = hn::BitCast(Shorts{}, first);
  b = hn::BitCast(Shorts{}, second);
}

// Calls step(a, b, pair) on the vectors of each butterfly of the level whose halves have Half
// leaves.
template <class R, int Half, class Step>
HWY_INLINE void butterflies(Vec* v, Step step) {
  LC_UNROLL
  for (int pair = 0; pair < R::n / 4 / lanes; ++pair) {
    constexpr int apart = Half < lanes ? 1 : Half / lanes;
    const int i = pair / apart * 2 * apart + pair % apart;
    step(v[i], v[i + apart], pair * lanes);
  }
}

template <class R, int Half>
HWY_INLINE void split(Vec* v) {
  butterflies<R, Half>(v, [](Vec& a, Vec& b, int pair) HWY_ATTR {
    if constexpr (Half < lanes) {
      shuffle<transform::zip>(a, b);
    }
    const Vec t = twiddle<R, Half>(b, forward<R>, pair);
    b = a - t;
    a += t;
    if constexpr (Half == 1) {
      shuffle<transform::zip>(a, b);
    }
  });
  if constexpr (Half > 1) {
    split<R, Half / 2>(v);
  }
}

template <class R, int Half>
HWY_INLINE void merge(Vec* v) {
  butterflies<R, Half>(v, [](Vec& a, Vec& b, int pair) HWY_ATTR {
    if constexpr (Half == 1) {
      shuffle<transform::unzip>(a, b);
    }
    const Vec difference = a - b;
    a += b;
    b = twiddle<R, Half>(difference, inverse<R>, pair);
    if constexpr (Half == R::n / 4) {
      a = times<R, ring::twiddles<R>.inverse[0].value>(a);
    } else if constexpr (std::countr_zero(unsigned{Half}) % 3 == 2) {
      a = times<R, 1>(a);
    }
    if constexpr (Half < lanes) {
      shuffle<transform::unzip>(a, b);
    }
  });
  if constexpr (Half < R::n / 4) {
    merge<R, 2 * Half>(v);
  }
}

template <class R, bool Inverse>
[[gnu::flatten]] HWY_NOINLINE void run(std::int32_t* out, const std::int32_t* in) {
  constexpr int count = R::n / 2 / lanes;
  Vec v[count];
  LC_UNROLL
  for (int i = 0; i < count; ++i) {
    v[i] = load_narrowed(in + 2 * lanes * i);
  }
  if constexpr (Inverse) {
    merge<R, 1>(v);
  } else {
    split<R, R::n / 4>(v);
  }
  LC_UNROLL
  for (int i = 0; i < count; ++i) {
    if constexpr (Inverse) {
      v[i] += hn::ShiftRight<15>(v[i]) & hn::Set(Shorts{}, R::q);
    }
    const hn::Half<Shorts> half;
    transform::put(out + 2 * lanes * i,
                   hn::PromoteTo(transform::Ints{}, hn::LowerHalf(half, v[i])));
    transform::put(out + 2 * lanes * i + lanes,
                   hn::PromoteTo(transform::Ints{}, hn::UpperHalf(half, v[i])));
  }
}

}  // namespace short_transform

template <short_transform::Fits R>
void ntt(Team /*team*/, ring::NttPoly<R, Team>& out, const ring::Poly<R, Team>& in) {
  LC_BOUND(bound::below(in.slots, ring::ntt_input_limit<R>));
  short_transform::run<R, false>(out.entries.slots, in.slots);
}

template <short_transform::Fits R>
void inverse_ntt(Team /*team*/, ring::Poly<R, Team>& out, const ring::NttPoly<R, Team>& in) {
  LC_BOUND(bound::below(in.entries.slots, R::q));
  short_transform::run<R, true>(out.slots, in.entries.slots);
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
