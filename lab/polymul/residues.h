// Arithmetic modulo any q in [2, 2^31), and the cutting of centred residues into limbs. Nothing in
// polymul is secret, so nothing here needs to run in constant time.
#pragma once

#include <cstdint>

#include "core/ring/wide_ntt.h"

namespace latcrypt::polymul {

class Residues {
 public:
  explicit Residues(std::uint32_t q)
      : mod_{q},
        one_(mod_.factor_vartime(1)),
        word_(mod_.factor_vartime(static_cast<std::uint32_t>((std::uint64_t{1} << 32) % q))),
        bias_(static_cast<std::uint32_t>((std::uint64_t{1} << 63) % q)) {}

  // Any x, into [0, q).
  [[nodiscard]] LC_HD std::int32_t reduce(std::int64_t x) const {
    const auto low = static_cast<std::uint32_t>(x);
    const auto high = static_cast<std::uint32_t>(static_cast<std::uint64_t>(x) >> 32) ^ 1U << 31;
    const std::uint32_t biased =
        mod_.reduce_once(mod_.multiply(low, one_) + mod_.multiply(high, word_));
    return static_cast<std::int32_t>(mod_.lift(biased - bias_));
  }

  // From [-q, q).
  [[nodiscard]] LC_HD std::int32_t lift(std::int32_t x) const {
    return static_cast<std::int32_t>(mod_.lift(static_cast<std::uint32_t>(x)));
  }
  [[nodiscard]] LC_HD std::int32_t add(std::int32_t x, std::int32_t y) const {
    return lift(x - q() + y);
  }
  [[nodiscard]] LC_HD std::int32_t subtract(std::int32_t x, std::int32_t y) const {
    return lift(x - y);
  }
  // From [0, q) into (-q/2, q/2].
  [[nodiscard]] LC_HD std::int32_t centered(std::int32_t x) const {
    return x - (ct::less(q() / 2, x) & q());
  }

 private:
  [[nodiscard]] LC_HD std::int32_t q() const { return static_cast<std::int32_t>(mod_.q); }

  ring::WideModulus mod_;
  ring::WideFactor one_;
  ring::WideFactor word_;  // 2^32
  std::uint32_t bias_;     // 2^63
};

// One signed digit of a number below 2^30 in size.
struct Limb {
  std::int32_t bias;
  int shift;
  std::int32_t mask;
  std::int32_t half;

  LC_HD std::int32_t operator()(std::int32_t x) const {
    return ((x + bias) >> shift & mask) - half;
  }
};

// Digits of size at most 2^(bits - 1). Only the top one can be that much and positive.
struct Limbs {
  int bits;
  int count;

  // As few as hold every number up to `bound` in size.
  static Limbs to_hold(std::int64_t bound, int bits) {
    int count = 1;
    while (bound > std::int64_t{1} << (bits * count - 1)) {
      ++count;
    }
    return {bits, count};
  }

  LC_HD Limb operator[](int index) const {
    const std::int32_t half = 1 << (bits - 1);
    Limb limb{0, bits * index, -1, 0};
    for (int i = 0; i <= index && i + 1 < count; ++i) {
      limb.bias += half << (bits * i);
    }
    if (index + 1 < count) {
      limb.mask = 2 * half - 1;
      limb.half = half;
    }
    return limb;
  }
};

}  // namespace latcrypt::polymul
