// Vector twins of ring/fft.h and ring/real.h. They round as those do, bit for bit.
#if defined(LATCRYPT_SIMD_FFT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_FFT_INL_H
#undef LATCRYPT_SIMD_FFT_INL_H
#else
#define LATCRYPT_SIMD_FFT_INL_H
#endif

#include <cstdint>
#include <cstring>

#include "core/ring/fft.h"
#include "core/simd/team-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {

using Doubles = Team::Doubles;
using DoubleBits [[gnu::vector_size(HWY_MAX_BYTES)]] = std::uint64_t;

// One level of the transform, for halves of at least a vector. Real and imaginary parts alternate.
template <class D>
HWY_INLINE void merge_level(D d, double* v, int pairs, int log_half) {
  const int half = 2 << log_half;
  const auto* roots = ring::roots.of + (2 * pairs >> log_half);
  for (int node = 0; node < pairs >> log_half; ++node, v += 2 * half) {
    const auto re = hn::Set(d, roots[node].re.value);
    const auto im = hn::Set(d, roots[node].im.value) ^ hn::OddEven(hn::Zero(d), hn::SignBit(d));
    for (int i = 0; i < half; i += static_cast<int>(hn::MaxLanes(d))) {
      const auto a = hn::LoadU(d, v + i);
      const auto b = hn::LoadU(d, v + half + i);
      const auto turned = b * re + hn::Shuffle01(b) * im;
      hn::StoreU(a + turned, d, v + i);
      hn::StoreU(a - turned, d, v + half + i);
    }
  }
}

HWY_NOINLINE inline void fft(Team /*team*/, ring::Complex* v, int log_n) {
  for (int log_half = log_n - 2; log_half >= 0; --log_half) {
    if (16 << log_half >= HWY_MAX_BYTES) {
      merge_level(hn::ScalableTag<double>{}, &v->re.value, 1 << (log_n - 2), log_half);
    } else {
      merge_level(hn::Full128<double>{}, &v->re.value, 1 << (log_n - 2), log_half);
    }
  }
}

// ring::reciprocal, in place, for a multiple of eight numbers. Each takes a long chain of steps, so
// it pays to have many under way.
HWY_NOINLINE inline void reciprocals(Team /*team*/, ring::Real* values, int count) {
  for (int i = 0; i < count; i += HWY_MAX_BYTES / 8) {
    DoubleBits bits;
    std::memcpy(&bits, values + i, sizeof bits);
    const DoubleBits fraction = bits & (ring::hidden_bit - 1);
    const auto m = reinterpret_cast<Doubles>(fraction | 1023 * ring::hidden_bit);
    Doubles y = 24.0 / 17 - m * (8.0 / 17);
    LC_UNROLL
    for (int step = 0; step < 4; ++step) {
      y += y * (1 - m * y);
    }
    const DoubleBits mantissa = fraction | ring::hidden_bit;
    DoubleBits result =
        reinterpret_cast<DoubleBits>(y) - 1021 * ring::hidden_bit - 3;  // as y is near [1/2, 1]
    DoubleBits excess = mantissa + 2 * mantissa * result;
    LC_UNROLL
    for (int step = 0; step < 6; ++step, excess += 2 * mantissa) {
      result += excess >> 63;
    }
    bits = ((2044 - (bits >> 52)) << 52) + result;
    std::memcpy(values + i, &bits, sizeof bits);
  }
}

// Likewise for ring::square_root.
HWY_NOINLINE inline void square_roots(Team /*team*/, ring::Real* values, int count) {
  for (int i = 0; i < count; i += HWY_MAX_BYTES / 8) {
    DoubleBits bits;
    std::memcpy(&bits, values + i, sizeof bits);
    const DoubleBits fraction = bits & (ring::hidden_bit - 1);
    const DoubleBits doubled = ~bits >> 52 & 1;
    const auto m = reinterpret_cast<Doubles>(fraction | (1023 + doubled) << 52);
    Doubles y = 1.06 - m * 0.15;
    LC_UNROLL
    for (int step = 0; step < 5; ++step) {
      y += y * (1 - m * y * y) * 0.5;
    }
    // The root is at least 1, and just below that the bits count in halves.
    DoubleBits above_one = reinterpret_cast<DoubleBits>(m * y) - 1023 * ring::hidden_bit;
    above_one &= (above_one >> 63) - 1;
    DoubleBits result = above_one + ring::hidden_bit - 4;
    DoubleBits slope = 2 * result;
    DoubleBits excess = result * result + result - ((fraction + (fraction & -doubled)) << 52);
    LC_UNROLL
    for (int step = 0; step < 8; ++step, slope += 2, excess += slope) {
      result += excess >> 63;
    }
    bits = (((((bits >> 52) + 1023) >> 1) - 1) << 52) + result;
    std::memcpy(values + i, &bits, sizeof bits);
  }
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
