// The curves y^2 = x^3 - 3x + b of prime order, P-256 and P-384 (SP 800-186, section 3.2.1), and
// sums of their points. Coordinates are in Montgomery's form.
#pragma once

#include "core/ring/montgomery.h"

namespace latcrypt::classical {

// A key is x and then y, and a signature r and then s, each of `size` big-endian bytes.
template <int Bits>
struct Ecdsa {
  static constexpr int bits = Bits;
  static constexpr int size = Bits / 8;
  static constexpr int words = (Bits + 2 + ring::stored_bits - 1) / ring::stored_bits;
  static constexpr int key_size = 2 * size;
  // A scalar has a signed odd digit for each window of its bits.
  static constexpr int window_bits = 8;
  static constexpr int windows = Bits / window_bits;
  static constexpr int multiples = 1 << (window_bits - 1);

  using Stored = ring::Stored<words>;

  struct Constants {
    ring::StoredModulus<words> p;
    ring::StoredModulus<words> n;
    Stored b;
  };

  struct Entry {
    Stored x;
    Stored y;
  };

  // With every multiple that a digit can ask for, a product takes additions alone.
  struct Public {
    Entry table[windows][multiples];  // (2j + 1) 2^(8i) Q at [i][j], with coordinates below p
    bool valid;
  };

  // Made on first use, in family.cpp.
  static const Constants& constants();
};

template <class L, class P>
class Curve {
 public:
  using Number = ring::Number<L, P::words>;

  struct Affine {
    Number x;
    Number y;
  };
  // (x / z, y / z), or infinity if z = 0.
  struct Projective {
    Number x;
    Number y;
    Number z;
  };
  // (x / zz, y / zzz), where zz^3 = zzz^2.
  struct Weighted {
    Number x;
    Number y;
    Number zz;
    Number zzz;
  };

  LC_HD explicit Curve(const typename P::Constants& constants)
      : f(constants.p), b_(Number::broadcast(constants.b)) {}

  // Lane i reads the key at bytes(i). Returns the mask of those that are points of the curve.
  template <class F>
  LC_HD typename L::Limb read(const F& bytes, Affine& point) const {
    const Number x = Number::from_bytes(P::size, bytes);
    const Number y = Number::from_bytes(P::size, [&](int lane) { return bytes(lane) + P::size; });
    point = {f.to_montgomery(x), f.to_montgomery(y)};
    const Number cube = f.multiply(f.square(point.x), point.x);
    const Number right = f.add(f.subtract(cube, f.triple(point.x)), b_);
    return x.is_below(f.value) & y.is_below(f.value) &
           f.reduced(f.square(point.y)).equals(f.reduced(right));
  }

  // Right for all points, equal, opposite or infinite: the law of Bosma and Lenstra, as Renes,
  // Costello and Batina (2016) arranged it.
  [[nodiscard]] LC_HD Projective sum(const Projective& p, const Projective& q) const {
    Projective out;
    L::apart([&] {
      const Number xx = f.multiply(p.x, q.x);
      const Number yy = f.multiply(p.y, q.y);
      const Number zz = f.multiply(p.z, q.z);
      const Number xy = crosswise(p.x, p.y, q.x, q.y, f.add(xx, yy));
      const Number yz = crosswise(p.y, p.z, q.y, q.z, f.add(yy, zz));
      const Number xz = crosswise(p.x, p.z, q.x, q.z, f.add(xx, zz));
      const Number t = f.triple(f.subtract(f.multiply(b_, zz), xz));
      const Number u = f.triple(f.subtract(f.multiply(b_, xz), f.add(xx, f.triple(zz))));
      const Number v = f.triple(f.subtract(xx, zz));
      const Number plus = f.add(yy, t);
      const Number minus = f.subtract(yy, t);
      out.x = f.subtract(f.multiply(xy, minus), f.multiply(yz, u));
      out.y = f.add(f.multiply(v, u), f.multiply(plus, minus));
      out.z = f.add(f.multiply(yz, plus), f.multiply(xy, v));
    });
    return out;
  }

  // The chord through two points, in about half the time. If they have the same x, there is none:
  // zz becomes 0, and stays 0 through all later additions.
  LC_HD void add_unless_alike(Weighted& p, const Affine& q) const {
    const Number run = f.subtract(f.multiply(q.x, p.zz), p.x);
    const Number rise = f.subtract(f.multiply(q.y, p.zzz), p.y);
    const Number run2 = f.square(run);
    const Number run3 = f.multiply(run2, run);
    const Number x = f.multiply(p.x, run2);
    p.x = f.subtract(f.subtract(f.square(rise), run3), f.add(x, x));
    p.y = f.subtract(f.multiply(rise, f.subtract(x, p.x)), f.multiply(p.y, run3));
    p.zz = f.multiply(p.zz, run2);
    p.zzz = f.multiply(p.zzz, run3);
  }

  const ring::PrimeField<L, P::words> f;

 private:
  // a1 b2 + b1 a2, given a1 a2 + b1 b2.
  [[nodiscard]] LC_HD Number crosswise(const Number& a1, const Number& b1, const Number& a2,
                                       const Number& b2, const Number& straight) const {
    return f.subtract(f.multiply(f.add(a1, b1), f.add(a2, b2)), straight);
  }

  Number b_;
};

}  // namespace latcrypt::classical
