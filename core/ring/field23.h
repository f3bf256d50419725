// Arithmetic modulo the 23-bit prime of ML-DSA. Nothing here branches or divides at run time.
#pragma once

#include <cstdint>

#include "core/primitives/ct.h"

namespace latcrypt::ring23 {

constexpr std::int32_t q = (1 << 23) - (1 << 13) + 1;
constexpr std::int32_t q_inverse = 58728449;
static_assert(std::uint32_t{q} * std::uint32_t{q_inverse} == 1, "the inverse modulo 2^32");

// For building tables.
constexpr std::int64_t power_vartime(std::int64_t base, int exponent) {
  std::int64_t result = 1;
  for (; exponent != 0; exponent /= 2, base = base * base % q) {
    result = exponent % 2 == 0 ? result : result * base % q;
  }
  return result;
}

// A constant prepared for Barrett multiplication.
struct alignas(8) Factor {
  std::int32_t value;     // in (-q/2, q/2)
  std::int32_t quotient;  // value * 2^32 / q, rounded
};

constexpr Factor make_factor(std::int64_t residue) {
  const std::int64_t value = residue > q / 2 ? residue - q : residue;
  const std::int64_t scaled = value * (std::int64_t{1} << 32);
  return {static_cast<std::int32_t>(value),
          static_cast<std::int32_t>((scaled + (scaled < 0 ? -q : q) / 2) / q)};
}

// x * factor mod q. With e = |x| / 2^33, the result is in (-e q, (1 + e) q).
LC_HD constexpr std::int32_t multiply(std::int32_t x, Factor factor) {
  const auto multiple = static_cast<std::uint32_t>((std::int64_t{x} * factor.quotient) >> 32);
  const auto product = static_cast<std::uint32_t>(x) * static_cast<std::uint32_t>(factor.value);
  return static_cast<std::int32_t>(product - multiple * std::uint32_t{q});
}

// x / 2^32 mod q in (-q, q), for |x| < 2^31 q.
LC_HD constexpr std::int32_t montgomery_reduce(std::int64_t x) {
  const auto multiple =
      static_cast<std::int32_t>(static_cast<std::uint32_t>(x) * std::uint32_t{q_inverse});
  return static_cast<std::int32_t>((x - std::int64_t{multiple} * q) >> 32);
}

// x mod q in [0, q), for x in [-q, 2q).
LC_HD constexpr std::int32_t canonical(std::int32_t x) {
  x += (ct::negative(x) & q) - q;
  return x + (ct::negative(x) & q);
}

// x mod q in (-q/2, q/2), for x in [0, q).
LC_HD constexpr std::int32_t centered(std::int32_t x) { return x - (ct::less(q / 2, x) & q); }

}  // namespace latcrypt::ring23
