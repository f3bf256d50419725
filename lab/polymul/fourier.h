// Complex transforms in double precision, and how to cut operands so that their products round to
// the right integers. Falcon's transform (ring/fft.h) does not serve: it ends at n = 1024, and its
// numbers forbid vectorizing within a polynomial.
#pragma once

#include <cstdint>
#include <type_traits>
#include <vector>

#include "lab/polymul/problem.h"
#include "lab/polymul/residues.h"

namespace latcrypt::polymul {

struct alignas(16) Complex {
  double re;
  double im;

  LC_HD Complex operator+(const Complex& z) const { return {re + z.re, im + z.im}; }
  LC_HD Complex operator-(const Complex& z) const { return {re - z.re, im - z.im}; }
  LC_HD Complex operator*(const Complex& z) const {
    return {re * z.re - im * z.im, re * z.im + im * z.re};
  }
  [[nodiscard]] LC_HD Complex conjugate() const { return {re, -im}; }
};

// All that `fft` needs from a back end: discrete Fourier transforms in place, unscaled. The order
// of the values between a forward and an inverse one is the back end's affair.
struct Transforms {
  Complex* data;
  int size;  // a power of two
  std::uint32_t count;
  bool inverse;
};

// A polynomial modulo x^2m + 1 is m complex numbers modulo x^m - i, which a twist makes cyclic.
// That is the ring itself, or else has room for the plain product.
struct FourierShape {
  int size;  // m
  Limbs of_a;
  Limbs of_b;

  // For an a whose centred coefficients are at most `largest_a` in size.
  FourierShape(const Ring& ring, std::int32_t largest_a);

  [[nodiscard]] LC_HD int operand_limbs() const { return of_a.count + of_b.count; }
  [[nodiscard]] LC_HD int product_limbs() const { return operand_limbs() - 1; }
};

struct FourierTables {
  std::vector<Complex> twists;  // exp(i pi j / 2m)
  std::vector<Complex> roots;   // of each node in a level of the CPU's transform

  explicit FourierTables(int size);
};

// The CPU's transform: the tree of splittings of x^m - 1, as in ring/ntt.h.
struct HostTransform : Transforms {
  const Complex* roots;

  template <class Team>
  void operator()(Team /*team*/, std::uint32_t index) const {
    Complex* v = data + index * static_cast<std::size_t>(size);
    if (inverse) {
      for (int half = 1; half < size; half *= 2) {
        level(v, half, [](Complex& low, Complex& high, Complex root) {
          const Complex difference = low - high;
          low = low + high;
          high = difference * root.conjugate();
        });
      }
    } else {
      for (int half = size / 2; half > 0; half /= 2) {
        level(v, half, [](Complex& low, Complex& high, Complex root) {
          const Complex turned = high * root;
          high = low - turned;
          low = low + turned;
        });
      }
    }
  }

  // Constant lengths let the compiler vectorize the short nodes across each other.
  template <class Step>
  void level(Complex* v, int half, Step step) const {
    const auto nodes = [&](auto length) {
      for (int node = 0; node < size / (2 * length); ++node) {
        const Complex root = roots[node];
        Complex* __restrict low = v + 2 * length * node;
        Complex* __restrict high = low + length;
        for (int i = 0; i < length; ++i) {
          step(low[i], high[i], root);
        }
      }
    };
    if (half == 1) {
      nodes(std::integral_constant<int, 1>{});
    } else if (half == 2) {
      nodes(std::integral_constant<int, 2>{});
    } else {
      nodes(half);
    }
  }
};

}  // namespace latcrypt::polymul
