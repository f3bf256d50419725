// Arithmetic modulo a prime below 2^23. Nothing here branches or divides at run time.
#pragma once

#include <bit>
#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/ct.h"

namespace latcrypt::ring {

// The inverse of an odd number modulo 2^32. Each step of Newton's method doubles the correct bits.
LC_HD constexpr std::uint32_t inverse_mod_word(std::uint32_t odd) {
  std::uint32_t inverse = odd;
  for (int bits = 3; bits < 32; bits *= 2) {
    inverse *= 2 - odd * inverse;
  }
  return inverse;
}

// A constant prepared for Barrett multiplication.
struct alignas(8) Factor {
  std::int32_t value;     // in (-q/2, q/2)
  std::int32_t quotient;  // value * 2^32 / q, rounded
};

// Z_q[x] / (x^N + 1), where Zeta has order 2 N / Leaf. Its transform ends at factors of degree
// Leaf.
template <std::int32_t Q, int N, std::int32_t Zeta, int Leaf = 1>
struct Ring {
  static constexpr std::int32_t q = Q;
  static constexpr int n = N;
  static constexpr int log_n = std::countr_zero(unsigned{N});
  static constexpr int leaf = Leaf;
  static constexpr int levels = std::countr_zero(unsigned{N / Leaf});
  static constexpr std::int32_t zeta = Zeta;
  static constexpr auto q_inverse = static_cast<std::int32_t>(inverse_mod_word(Q));
  static_assert(std::int64_t{Q} * N <= INT32_MAX, "the inverse transform never reduces its sums");

  // For building tables.
  static constexpr std::int64_t power_vartime(std::int64_t base, int exponent) {
    std::int64_t result = 1;
    for (; exponent != 0; exponent /= 2, base = base * base % q) {
      result = exponent % 2 == 0 ? result : result * base % q;
    }
    return result;
  }

  static constexpr Factor make_factor(std::int64_t residue) {
    const std::int64_t value = residue > q / 2 ? residue - q : residue;
    const std::int64_t scaled = value * (std::int64_t{1} << 32);
    return {static_cast<std::int32_t>(value),
            static_cast<std::int32_t>((scaled + (scaled < 0 ? -q : q) / 2) / q)};
  }

  // x * factor mod q. With e = |x| / 2^33, the result is in (-e q, (1 + e) q).
  LC_HD static constexpr std::int32_t multiply(std::int32_t x, Factor factor) {
    const auto multiple = static_cast<std::uint32_t>((std::int64_t{x} * factor.quotient) >> 32);
    const auto product = static_cast<std::uint32_t>(x) * static_cast<std::uint32_t>(factor.value);
    return static_cast<std::int32_t>(product - multiple * std::uint32_t{q});
  }

  // x / 2^32 mod q in (-q, q), by Montgomery's reduction.
  LC_HD static constexpr std::int32_t montgomery_reduce(std::int64_t x) {
    LC_BOUND(bound::below(x, std::int64_t{q} << 31));
    const auto multiple = static_cast<std::int32_t>(static_cast<std::uint32_t>(x) *
                                                    static_cast<std::uint32_t>(q_inverse));
    return static_cast<std::int32_t>((x - std::int64_t{multiple} * q) >> 32);
  }

  LC_HD static constexpr std::int32_t montgomery_multiply(std::int32_t a, std::int32_t b) {
    return montgomery_reduce(std::int64_t{a} * b);
  }

  // a / b mod q in (-q, q), or 0 if q divides b.
  LC_HD static constexpr std::int32_t divide(std::int32_t a, std::int32_t b) {
    std::int32_t power = b;  // ends as b^(q - 2) * 2^64, since 2^(q - 1) = 1
    LC_UNROLL
    for (int bit = top_bit - 1; bit >= 0; --bit) {
      power = montgomery_multiply(power, power);
      power = ((q - 2) >> bit & 1) != 0 ? montgomery_multiply(power, b) : power;
    }
    return montgomery_reduce(montgomery_multiply(power, a));
  }

  // x mod q in [0, q).
  LC_HD static constexpr std::int32_t canonical(std::int32_t x) {
    LC_BOUND(bound::in(x, -q, 2 * q));
    x += (ct::negative(x) & q) - q;
    return x + (ct::negative(x) & q);
  }

  // x mod q in (-q/2, q/2).
  LC_HD static constexpr std::int32_t centered(std::int32_t x) {
    LC_BOUND(bound::in(x, 0, q));
    return x - (ct::less(q / 2, x) & q);
  }

 private:
  static constexpr int top_bit = std::bit_width(unsigned{Q - 2}) - 1;
};

}  // namespace latcrypt::ring
