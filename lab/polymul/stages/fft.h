// Products through complex transforms (Yüce Tok, Algorithm 18, as corrected in docs/polymul.md).
#pragma once

#include <cstdint>
#include <span>

#include "core/ring/real.h"
#include "lab/polymul/fourier.h"
#include "lab/polymul/stages/common.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::polymul {

struct Fft : Products {
  FourierShape shape;
  const Complex* twists;
  Table<Complex> operands;  // the limbs of a, and then of b
  Table<Complex> product;
  Table<std::int32_t> plain;  // c itself, if that needs no folding
  std::uint32_t* doubtful;    // counts the lanes that found a sum far from an integer
};

struct TwistLimbs : Fft {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    const int m = shape.size;
    const int reals = ring.n < m ? ring.n : m;
    const bool has_imaginary_parts = ring.n > m;
    LC_ROLLED
    for (int k = 0; k < shape.operand_limbs(); ++k) {
      const bool of_a = k < shape.of_a.count;
      const Limb limb = of_a ? shape.of_a[k] : shape.of_b[k - shape.of_a.count];
      const std::int32_t* from = (of_a ? a : b) + ring.at(item);
      const auto digit = [&](int j) { return static_cast<double>(limb(mod.centered(from[j]))); };
      Complex* to = operands[item] + k * m;
      if (has_imaginary_parts) {
        spread(team, m, [&](int j) { to[j] = Complex{digit(j), digit(j + m)} * twists[j]; });
      } else {
        spread(team, reals, [&](int j) {
          to[j] = {digit(j) * twists[j].re, digit(j) * twists[j].im};
        });
        spread(team, m - reals, [&](int j) { to[reals + j] = {0, 0}; });
      }
    }
  }
};

struct MultiplyLimbs : Fft {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    const int m = shape.size;
    spread(team, product.width, [&](int j) { product[item][j] = {0, 0}; });
    LC_ROLLED
    for (int pair = 0; pair < shape.of_a.count * shape.of_b.count; ++pair) {
      const int of_a = pair % shape.of_a.count;
      const int of_b = pair / shape.of_a.count;
      const Complex* left = operands[item] + of_a * m;
      const Complex* right = operands[item] + (shape.of_a.count + of_b) * m;
      Complex* sum = product[item] + (of_a + of_b) * m;
      spread(team, m, [&](int j) { sum[j] = sum[j] + left[j] * right[j]; });
    }
  }
};

struct RoundLimbs : Fft {
  // Adding it to a number below 2^47 in size leaves sixteenths in the low bits of the sum.
  static constexpr double magic = 0x1.8p48;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    const int m = shape.size;
    const double scale = 1.0 / m;
    std::int32_t* out = plain[item];
    std::uint64_t far = 0;
    const auto append = [&](std::int32_t& higher_limbs, double scaled) {
      const std::uint64_t sixteenths =
          ring::bits_of({scaled * scale + magic}) - ring::bits_of({magic});
      far |= (sixteenths + 4) & 8;  // more than about a quarter away
      const std::int64_t nearest = static_cast<std::int64_t>(sixteenths + 8) >> 4;
      higher_limbs = mod.reduce((std::int64_t{higher_limbs} << shape.of_b.bits) + nearest);
    };
    spread(team, 2 * m, [&](int j) { out[j] = 0; });
    LC_ROLLED
    for (int k = shape.product_limbs() - 1; k >= 0; --k) {
      const Complex* limb = product[item] + k * m;
      spread(team, m, [&](int j) {
        const Complex value = limb[j] * twists[j].conjugate();
        append(out[j], value.re);
        append(out[j + m], value.im);
      });
    }
    if (far != 0) {
      team.claim(doubtful);
    }
  }
};

// fourier(transforms) is the back end's.
template <class Exec, class Fourier>
void multiply_by_fft(Exec& x, const Products& products, const FourierShape& shape,
                     const FourierTables& tables, Fourier fourier) {
  const std::uint32_t count = products.count;
  const int m = shape.size;
  const bool folds = 2 * m != products.ring.n;
  const Fft fft{
      products,
      shape,
      x.constant(std::span(tables.twists)),
      table<Complex>(x, count, shape.operand_limbs() * m),
      table<Complex>(x, count, shape.product_limbs() * m),
      folds ? table<std::int32_t>(x, count, 2 * m) : Table<std::int32_t>{products.c, 2 * m},
      x.template scratch<std::uint32_t>(1)};
  const auto transform = [&](const Table<Complex>& limbs, bool inverse) {
    fourier(
        Transforms{limbs.data, m, count * static_cast<std::uint32_t>(limbs.width / m), inverse});
  };
  x.zero(fft.doubtful, sizeof *fft.doubtful);
  teams(x, count, TwistLimbs{fft});
  transform(fft.operands, false);
  teams(x, count, MultiplyLimbs{fft});
  transform(fft.product, true);
  teams(x, count, RoundLimbs{fft});
  if (folds) {
    teams(x, count, Fold{products, fft.plain});
  }
  if (x.read(fft.doubtful) != 0) {
    throw Error("the Fourier transform was less accurate than it must be, so fft has no product");
  }
}

}  // namespace latcrypt::polymul
