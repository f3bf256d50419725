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
  using Doubles [[gnu::vector_size(HWY_MAX_BYTES)]] = double;
  using Words [[gnu::vector_size(HWY_MAX_BYTES)]] = std::uint64_t;
  for (int i = 0; i < count; i += HWY_MAX_BYTES / 8) {
    Words bits;
    std::memcpy(&bits, values + i, sizeof bits);
    const Words fraction = bits & (ring::hidden_bit - 1);
    const auto m = reinterpret_cast<Doubles>(fraction | 1023 * ring::hidden_bit);
    Doubles y = 24.0 / 17 - m * (8.0 / 17);
    LC_UNROLL
    for (int step = 0; step < 4; ++step) {
      y += y * (1 - m * y);
    }
    const Words mantissa = fraction | ring::hidden_bit;
    Words result =
        reinterpret_cast<Words>(y) - 1021 * ring::hidden_bit - 3;  // as y is near [1/2, 1]
    Words excess = mantissa + 2 * mantissa * result;
    LC_UNROLL
    for (int step = 0; step < 6; ++step, excess += 2 * mantissa) {
      result += excess >> 63;
    }
    bits = ((2044 - (bits >> 52)) << 52) + result;
    std::memcpy(values + i, &bits, sizeof bits);
  }
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
