// Arithmetic modulo large odd numbers, by Montgomery's method (1985), where x R stands for x.
// A modulus m is below R / 4, and residues are in [0, 2m). That holds through a product without any
// comparison: (a b + q m) / R < (4 m^2 + R m) / R < 2m.
#pragma once

#include <type_traits>

#include "core/ring/limbs.h"

namespace latcrypt::ring {

template <int Words>
struct StoredModulus {
  Stored<Words> value;
  Stored<Words> r_squared;
  std::uint64_t minus_inverse;  // -1 / m modulo 2^52
};

// Each lane may have another.
template <class L, int Words>
class LargeModulus {
 public:
  using Residue = Number<L, Words>;
  using Limb = typename L::Limb;

  // That of lane i is *stored(i).
  template <class F>
  LC_HD explicit LargeModulus(const F& stored)
      : value(Residue::gather([&](int lane) { return &stored(lane)->value; })),
        r_squared(Residue::gather([&](int lane) { return &stored(lane)->r_squared; })),
        minus_inverse_(by_lane<L>([&](int lane) { return stored(lane)->minus_inverse; }) &
                       Residue::limb_mask()) {}

  // Completes each *stored(i) from its value, which is odd and has exactly `bits` bits.
  template <class F>
  LC_HD static void prepare(int bits, const F& stored) {
    for (int lane = 0; lane < L::lanes; ++lane) {
      // An odd number is its own inverse modulo 8, and each of Newton's steps doubles those 3 bits.
      const std::uint64_t low = stored(lane)->value.limb[0];
      std::uint64_t inverse = low;
      for (int step = 0; step < 5; ++step) {
        inverse *= 2 - low * inverse;
      }
      stored(lane)->minus_inverse = (0 - inverse) & stored_mask;
      stored(lane)->r_squared = {};
    }
    const LargeModulus m(stored);
    constexpr int r_bits = Words * stored_bits;
    Residue power = Residue::power_of_two(bits - 1);
    const auto twice = [&] {
      power.add(power);
      power = m.reduced(power);
    };
    for (int exponent = bits - 1; exponent <= r_bits; ++exponent) {
      twice();
    }
    // That is 2 R, which stands for 2. Its power 2^r_bits = R is written R^2.
    for (int bit = 62 - leading_zeros(r_bits); bit >= 0; --bit) {
      power = m.reduced(m.square(power));
      if ((r_bits >> bit & 1) != 0) {
        twice();
      }
    }
    for (int lane = 0; lane < L::lanes; ++lane) {
      stored(lane)->r_squared = power.stored(lane);
    }
  }

  // a b / R.
  [[nodiscard]] LC_HD Residue multiply(const Residue& a, const Residue& b) const {
    Residue product;
    L::apart([&] { montgomery<false>(product, a, b); });
    return product;
  }

  [[nodiscard]] LC_HD Residue square(const Residue& a) const {
    if constexpr (blocks <= 2) {
      return multiply(a, a);
    } else {
      Residue product;
      L::apart([&] { montgomery<true>(product, a, a); });
      return product;
    }
  }

  // In [0, m).
  [[nodiscard]] LC_HD Residue reduced(const Residue& a) const {
    Residue rest;
    L::apart([&] { rest.take(a, rest.set_difference(a, value)); });
    return rest;
  }

  [[nodiscard]] LC_HD Residue to_montgomery(const Residue& a) const {
    return multiply(a, r_squared);
  }
  [[nodiscard]] LC_HD Residue from_montgomery(const Residue& a) const {
    return reduced(multiply(a, Residue::power_of_two(0)));
  }

  Residue value;
  Residue r_squared;

 private:
  using Sum = typename L::Sum;

  // Products go a block by a block of limbs, whose sums fit the registers.
  static constexpr int widest = std::is_same_v<L, HalfLimbs> ? 8 : 4;
  static constexpr int block = Residue::size % widest == 0 ? widest : 5;
  static constexpr int blocks = Residue::size / block;
  static_assert(blocks * block == Residue::size);
  // With every index known, a GPU thread keeps a curve's numbers in its registers.
  static constexpr bool is_unrolled = blocks == 2 && std::is_same_v<L, HalfLimbs>;
  // A sum has at most four terms below 2^52 for each limb, and a carry.
  static_assert(4 * Residue::size < 1 << 11);
  using Sums = Sum[2 * block];

  LC_HD static void add_product(Sums& sums, const Limb* a, const Limb* b) {
    LC_UNROLL
    for (int i = 0; i < block; ++i) {
      LC_UNROLL
      for (int j = 0; j < block; ++j) {
        L::multiply_add(sums[i + j], sums[i + j + 1], a[i], b[j]);
      }
    }
  }

  // Of a's blocks from `first` to before `end`, each with the block of b that reaches the column.
  LC_HD static void add_products(Sums& sums, const Residue& a, const Residue& b, int first, int end,
                                 int column) {
    if constexpr (is_unrolled) {
      LC_UNROLL
      for (int i = 0; i < blocks; ++i) {
        if (first <= i && i < end) {
          add_product(sums, a.limb + block * i, b.limb + block * (column - i));
        }
      }
    } else {
      LC_ROLLED
      for (int i = first; i < end; ++i) {
        add_product(sums, a.limb + block * i, b.limb + block * (column - i));
      }
    }
  }

  // Blocks i and j of a square meet twice, unless i = j.
  LC_HD static void add_square(Sums& sums, const Limb* a, int first, int column) {
    Sums halves = {};
    LC_ROLLED
    for (int i = first; 2 * i < column; ++i) {
      add_product(halves, a + block * i, a + block * (column - i));
    }
    LC_UNROLL
    for (int i = 0; i < 2 * block; ++i) {
      sums[i] += halves[i] + halves[i];
    }
    if (column % 2 == 0) {
      add_product(sums, a + block * (column / 2), a + block * (column / 2));
    }
  }

  LC_HD static Limb low_limb(const Sum& sum) {
    return static_cast<Limb>(sum) & Residue::limb_mask();
  }

  // Adds up a b + q m a column of blocks at a time. In the lower half, each limb of q is chosen to
  // clear a limb of the sum. The upper half is the result.
  template <bool Squaring>
  LC_HD void montgomery(Residue& out, const Residue& a, const Residue& b) const {
    Residue q;
    Sums sums = {};
    if constexpr (is_unrolled) {
      Residue upper;
      LC_UNROLL
      for (int column = 0; column < 2 * blocks; ++column) {
        add_column<Squaring>(column, sums, q, upper, a, b);
      }
      out = upper;
    } else {
      LC_ROLLED
      for (int column = 0; column < 2 * blocks; ++column) {
        add_column<Squaring>(column, sums, q, out, a, b);
      }
    }
    LC_BOUND(!any_lane<L>(sums[0]));
  }

  template <bool Squaring>
  LC_HD void add_column(int column, Sums& sums, Residue& q, Residue& out, const Residue& a,
                        const Residue& b) const {
    const int first = column < blocks ? 0 : column - blocks + 1;
    if constexpr (Squaring) {
      add_square(sums, a.limb, first, column);
    } else {
      add_products(sums, a, b, first, column - first + 1, column);
    }
    add_products(sums, q, value, first, column < blocks ? column : blocks, column);
    if (column < blocks) {
      clear_block(sums, q.limb + block * column);
    } else {
      LC_UNROLL
      for (int i = 0; i < block; ++i) {
        out.limb[block * (column - blocks) + i] = low_limb(sums[i]);
        sums[i + 1] += sums[i] >> L::bits;
      }
    }
    LC_UNROLL
    for (int i = 0; i < block; ++i) {
      sums[i] = sums[block + i];
      sums[block + i] = Sum{};
    }
  }

  LC_HD void clear_block(Sums& sums, Limb* q) const {
    LC_UNROLL
    for (int i = 0; i < block; ++i) {
      Sum low{};
      Sum high{};
      L::multiply_add(low, high, low_limb(sums[i]), minus_inverse_);
      const Limb factor = q[i] = low_limb(low);
      LC_UNROLL
      for (int j = 0; j < block; ++j) {
        L::multiply_add(sums[i + j], sums[i + j + 1], factor, value.limb[j]);
      }
      LC_BOUND(!any_lane<L>(low_limb(sums[i])));
      sums[i + 1] += sums[i] >> L::bits;
    }
  }

  alignas(sizeof(Limb)) Limb minus_inverse_;
};

// One prime in all lanes.
template <class L, int Words>
class PrimeField : public LargeModulus<L, Words> {
 public:
  using Residue = Number<L, Words>;

  LC_HD explicit PrimeField(const StoredModulus<Words>& stored)
      : LargeModulus<L, Words>([&](int /*lane*/) { return &stored; }),
        stored_(stored),
        twice_(this->value) {
    twice_.add(this->value);
  }

  [[nodiscard]] LC_HD Residue one() const { return this->to_montgomery(Residue::power_of_two(0)); }

  [[nodiscard]] LC_HD Residue add(const Residue& a, const Residue& b) const {
    Residue sum;
    L::apart([&] {
      sum.set_sum(a, b);
      sum.add(twice_, sum.set_difference(sum, twice_));
    });
    return sum;
  }

  [[nodiscard]] LC_HD Residue subtract(const Residue& a, const Residue& b) const {
    Residue difference;
    L::apart([&] { difference.add(twice_, difference.set_difference(a, b)); });
    return difference;
  }

  [[nodiscard]] LC_HD Residue triple(const Residue& a) const { return add(add(a, a), a); }

  // a^(m - 2), which is 0 for 0. The lowest limb of m is above 1.
  [[nodiscard]] LC_HD Residue inverse(const Residue& a) const {
    Stored<Words> exponent = stored_.value;
    exponent.limb[0] -= 2;
    Residue power = one();
    LC_ROLLED
    for (int bit = (Words - 1) * stored_bits + 63 - leading_zeros(exponent.limb[Words - 1]);
         bit >= 0; --bit) {
      power = this->square(power);
      if (exponent.bits_from(bit, 1) != 0) {
        power = this->multiply(power, a);
      }
    }
    return power;
  }

 private:
  const StoredModulus<Words>& stored_;
  Residue twice_;
};

}  // namespace latcrypt::ring
