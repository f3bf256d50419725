// High and low bits of a coefficient in [0, q) (FIPS 204, section 7.4), without branch or division.
#pragma once

#include <bit>
#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/ct.h"
#include "core/schemes/mldsa/params.h"

namespace latcrypt::mldsa {

struct Parts {
  std::int32_t high;
  std::int32_t low;
};

// Algorithm 35: low is in (-2^(d-1), 2^(d-1)].
LC_HD constexpr Parts power2round(std::int32_t r) {
  LC_BOUND(bound::in(r, 0, q));
  const std::int32_t high = (r + (1 << (d - 1)) - 1) >> d;
  return {high, r - (high << d)};
}

// Division by 2 gamma2 = odd * 2^twos: a shift, then a product with the reciprocal of `odd`.
template <class P>
struct Gamma2Divider {
  static constexpr int twos = std::countr_zero(2U * P::gamma2);
  static constexpr int odd = 2 * P::gamma2 >> twos;
  static constexpr int precision = 16 + std::bit_width(unsigned{odd});
  static constexpr int reciprocal = (1 << precision) / odd + 1;
};

// The nearest multiple of 2 gamma2, which may be q - 1, and the rest.
template <class P>
LC_HD constexpr Parts divide_rounding(std::int32_t r) {
  LC_BOUND(bound::in(r, 0, q));
  using D = Gamma2Divider<P>;
  const std::int32_t high = (((r + P::gamma2 - 1) >> D::twos) * D::reciprocal) >> D::precision;
  return {high, r - high * 2 * P::gamma2};
}

// Algorithm 36: low is in [-gamma2, gamma2].
template <class P>
LC_HD constexpr Parts decompose(std::int32_t r) {
  const Parts parts = divide_rounding<P>(r);
  const std::int32_t wraps = ct::less(P::w1_values - 1, parts.high);
  LC_BOUND(bound::below(parts.low + wraps, P::gamma2 + 1));
  return {parts.high & ~wraps, parts.low + wraps};
}

// Algorithm 40. Where decompose would wrap, low is below 1 either way.
template <class P>
LC_HD constexpr std::int32_t use_hint(std::int32_t hint, std::int32_t r) {
  LC_BOUND(hint == 0 || hint == 1);
  const Parts parts = divide_rounding<P>(r);
  const std::int32_t moved = parts.high + (-hint & (ct::less(parts.low, 1) | 1));
  if constexpr ((P::w1_values & (P::w1_values - 1)) == 0) {
    return moved & (P::w1_values - 1);
  } else {
    return moved + (ct::negative(moved) & P::w1_values) -
           (ct::less(P::w1_values - 1, moved) & P::w1_values);
  }
}

}  // namespace latcrypt::mldsa
