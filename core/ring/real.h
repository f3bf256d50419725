// IEEE binary64 numbers whose every operation rounds to nearest by itself, on every back end. There
// is no fused multiply-add, and no instruction that divides or takes a root: their time varies.
// On the host, that takes a DefaultFloatEnvironment (primitives/float_environment.h).
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "core/primitives/bound.h"
#include "core/primitives/team.h"
#include "core/ring/strict_arithmetic.h"

namespace latcrypt::ring {

// V is `double`, or a vector with one for each of several items.
template <class V>
struct alignas(sizeof(V)) RealOf {
  V value;

  LC_HD static constexpr RealOf all(double x) { return {x - V{}}; }

  [[nodiscard]] LC_HD double lane(std::uint32_t i) const {
    if constexpr (std::is_same_v<V, double>) {
      return value;
    } else {
      return value[i];
    }
  }

  LC_HD void set_lane(std::uint32_t i, double x) {
    if constexpr (std::is_same_v<V, double>) {
      value = x;
    } else {
      value[i] = x;
    }
  }

#if defined(__CUDA_ARCH__)
  LC_HD RealOf operator+(const RealOf& other) const { return {__dadd_rn(value, other.value)}; }
  LC_HD RealOf operator-(const RealOf& other) const { return {__dsub_rn(value, other.value)}; }
  LC_HD RealOf operator*(const RealOf& other) const { return {__dmul_rn(value, other.value)}; }
#else
  LC_HD RealOf operator+(const RealOf& other) const { return {value + other.value}; }
  LC_HD RealOf operator-(const RealOf& other) const { return {value - other.value}; }
  LC_HD RealOf operator*(const RealOf& other) const {
    V product = value * other.value;
    // GCC 12 vectorizes a complex product into vfmaddsub even under -ffp-contract=off.
    if constexpr (std::is_same_v<V, double>) {
#if defined(__x86_64__)
      asm("" : "+x"(product));
#else
      asm("" : "+r"(product));
#endif
    }
    return {product};
  }
#endif
  LC_HD RealOf operator-() const { return {-value}; }
  LC_HD RealOf operator*(double factor) const { return *this * all(factor); }
};

using Real = RealOf<double>;

LC_HD Real real(std::int64_t x) { return {static_cast<double>(x)}; }

// A mask, which is 0 if either number is NaN.
LC_HD std::int32_t less(Real a, double b) { return -static_cast<std::int32_t>(a.value < b); }

LC_HD std::int64_t truncate(Real x) {
  LC_BOUND(x.value > -0x1p63 && x.value < 0x1p63);
  return static_cast<std::int64_t>(x.value);
}

LC_HD std::int64_t floor(Real x) {
  const std::int64_t whole = truncate(x);
  return whole + less(x, real(whole).value);
}

LC_HD std::uint64_t bits_of(Real x) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &x.value, sizeof bits);
  return bits;
}

LC_HD Real from_bits(std::uint64_t bits) {
  Real x{};
  std::memcpy(&x.value, &bits, sizeof bits);
  return x;
}

// The nearest integer, ties to even, for |x| < 2^31. Other numbers give nonsense, harmlessly.
LC_HD std::int32_t nearest(Real x) {
  return static_cast<std::int32_t>(bits_of(x + Real{0x1.8p52}));
}

LC_HD Real power_of_two(int exponent) {
  LC_BOUND(bound::below(exponent, 1023));
  return from_bits(static_cast<std::uint64_t>(1023 + exponent) << 52);
}

// reciprocal and square_root are right for a positive, normal number well within the exponent's
// range. A malformed key brings others, which give nonsense, harmlessly. They approximate by
// Newton's method to within a few units in the last place, and then round correctly by the exact
// remainder. That is small, so its low 64 bits suffice.

constexpr std::uint64_t hidden_bit = std::uint64_t{1} << 52;

// 1 if the two's-complement value of `difference` is negative.
LC_HD std::uint64_t sign_of(std::uint64_t difference) { return difference >> 63; }

LC_HD Real reciprocal(Real x) {
  const std::uint64_t mantissa = (bits_of(x) & (hidden_bit - 1)) | hidden_bit;
  const Real m = real(static_cast<std::int64_t>(mantissa)) * 0x1p-52;  // in [1, 2)
  Real y = Real{24.0 / 17} - m * (8.0 / 17);                           // within 1/17
  for (int step = 0; step < 4; ++step) {
    y = y + y * (Real{1} - m * y);
  }
  // The answer is 2^105 / mantissa.
  std::uint64_t result = static_cast<std::uint64_t>(truncate(y * 0x1p53)) - 3;
  const std::uint64_t twice_remainder = 0 - 2 * mantissa * result;
  LC_UNROLL  // or else the compiler may count the steps by a secret
      for (std::uint64_t odd = 1; odd < 12; odd += 2) {
    result += sign_of(odd * mantissa - twice_remainder);
  }
  return from_bits(((2044 - (bits_of(x) >> 52)) << 52) + result);
}

// In place, for one thread.
inline void reciprocals(Solo /*team*/, Real* values, int count) {
  for (int i = 0; i < count; ++i) {
    values[i] = reciprocal(values[i]);
  }
}

LC_HD Real square_root(Real x) {
  const std::uint64_t biased = bits_of(x) >> 52;
  const std::uint64_t mantissa = ((bits_of(x) & (hidden_bit - 1)) | hidden_bit) << (~biased & 1);
  const Real m = real(static_cast<std::int64_t>(mantissa)) * 0x1p-52;  // in [1, 4)
  Real y = Real{1.06} - m * 0.15;                                      // 1 / sqrt(m), within 1/10
  for (int step = 0; step < 5; ++step) {
    y = y + y * (Real{1} - m * y * y) * 0.5;
  }
  // The answer is the root of mantissa * 2^52.
  const std::uint64_t low = static_cast<std::uint64_t>(truncate(m * y * 0x1p52)) - 4;
  std::uint64_t result = low;
  LC_UNROLL  // or else the compiler counts the steps by a secret
      for (std::uint64_t step = 0; step < 8; ++step) {
    const std::uint64_t s = low + step;
    result += sign_of(s * s + s - (mantissa << 52));  // whether s + 1/2 is too small
  }
  return from_bits((((biased + 1023) / 2 - 1) << 52) + result);
}

// In place, for one thread.
inline void square_roots(Solo /*team*/, Real* values, int count) {
  for (int i = 0; i < count; ++i) {
    values[i] = square_root(values[i]);
  }
}

}  // namespace latcrypt::ring
