// Barrett reduction modulo any q in [2, 2^30), chosen at run time. Only the constructor divides.
#pragma once

#include <bit>
#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/ct.h"

namespace latcrypt::ring {

class Modulus {
 public:
  LC_HD constexpr explicit Modulus(std::int32_t q)
      : q_(q),
        reciprocal_((q & (q - 1)) == 0
                        ? 0
                        : static_cast<std::int32_t>(((std::int64_t{1} << 32) + q / 2) / q)) {
    LC_BOUND(bound::in(q, 2, 1 << 30));
  }

  // Any x, into [0, q). For a power of two, x may have wrapped around.
  [[nodiscard]] LC_HD constexpr std::int32_t reduce(std::int32_t x) const {
    if (reciprocal_ == 0) {
      return x & (q_ - 1);
    }
    const auto multiple = static_cast<std::uint32_t>((std::int64_t{x} * reciprocal_) >> 32);
    // The quotient is off by less than 1/4 before it is rounded down.
    auto rest = static_cast<std::int32_t>(static_cast<std::uint32_t>(x) -
                                          multiple * static_cast<std::uint32_t>(q_));
    rest += (ct::negative(rest) & q_) - q_;
    LC_BOUND(bound::in(rest, -q_, q_));
    return rest + (ct::negative(rest) & q_);
  }

  // Into [-q/2, q/2).
  [[nodiscard]] LC_HD constexpr std::int32_t centered(std::int32_t x) const {
    LC_BOUND(reciprocal_ == 0 || bound::below(x, (std::int64_t{1} << 31) - q_));
    return reduce(static_cast<std::int32_t>(static_cast<std::uint32_t>(x) +
                                            static_cast<std::uint32_t>(q_ / 2))) -
           q_ / 2;
  }

 private:
  std::int32_t q_;
  std::int32_t reciprocal_;  // 2^32 / q, rounded; 0 for a power of two
};

// With a constant modulus, nothing divides at run time.
template <std::int32_t Q>
LC_HD constexpr std::int32_t reduce(std::int32_t x) {
  constexpr Modulus modulus(Q);
  return modulus.reduce(x);
}

template <std::int32_t Q>
LC_HD constexpr std::int32_t centered(std::int32_t x) {
  constexpr Modulus modulus(Q);
  return modulus.centered(x);
}

// The same within a team's loop. One thread takes an odd Q's quotient in floating point, which
// vectorizes in half the steps.
//
// That quotient rounds rightly. x / Q lies |2x - (2k + 1) Q| / 2Q from the tie k + 1/2, and the
// numerator is odd, so the distance is at least 1 / 2Q. The reciprocal and the product each round
// once, which moves a quotient below 2^19 by about 2^-4 at most in a float, and 2^-33 in a double.
// The first is less than 1/6, and the second less than 1 / 2Q for every Q below 2^30.
template <std::int32_t Q, class Team>
LC_HD std::int32_t centered(Team /*team*/, std::int32_t x) {
  LC_BOUND(bound::below(x, std::int64_t{Q} << 19));
  if constexpr (Team::size == 1 && Q % 2 != 0) {
    // Adding 1.5 * 2^23 or 1.5 * 2^52 leaves the nearest integer in the low bits.
    std::uint32_t quotient = 0;
    if constexpr (Q == 3) {
      quotient = std::bit_cast<std::uint32_t>(static_cast<float>(x) * (1.0F / Q) + 0x1.8p23F) -
                 std::bit_cast<std::uint32_t>(0x1.8p23F);
    } else {
      quotient = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(x * (1.0 / Q) + 0x1.8p52));
    }
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(x) - quotient * Q);
  } else {
    return centered<Q>(x);
  }
}

}  // namespace latcrypt::ring
