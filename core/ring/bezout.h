// The extended greatest common divisor of two large odd numbers, in constant time, by the division
// steps of Bernstein and Yang ("Fast constant-time gcd computation and modular inversion", 2019).
#pragma once

#include <cstdint>

#include "core/primitives/bound.h"
#include "core/ring/big.h"
#include "core/ring/field.h"

namespace latcrypt::ring {

// a += k b in `length` words. Top words are not sign-extended in this file.
LC_HD void add_multiple(std::int32_t* a, const std::int32_t* b, std::int64_t k, int length) {
  LC_BOUND(bound::below(k, (1LL << 31) + 1));
  std::int64_t carry = 0;
  for (int i = 0; i < length; ++i) {
    carry += a[i] + k * b[i];
    a[i] = static_cast<std::int32_t>(carry & word_mask);
    carry >>= word_bits;
  }
}

// 31 division steps take (f, g) to (u f + v g, q f + r g) / 2^31. Each row's sizes sum to 2^31 at
// most.
struct Transition {
  std::int64_t u;
  std::int64_t v;
  std::int64_t q;
  std::int64_t r;
};

// Only the low words of f and g matter.
LC_HD Transition division_steps(std::int64_t& delta, std::int64_t f, std::int64_t g) {
  Transition t{1, 0, 0, 1};
  LC_ROLLED
  for (int step = 0; step < word_bits; ++step) {
    const std::int64_t odd = -(g & 1);
    const std::int64_t swap = odd & (-delta >> 63);
    // An odd g loses f if they swap, and otherwise gains it. Then a swap gives f the old g.
    const auto combine = [&](std::int64_t& of_f, std::int64_t& of_g) {
      of_g += ((of_f ^ swap) - swap) & odd;
      of_f += of_g & swap;
    };
    combine(f, g);
    combine(t.u, t.q);
    combine(t.v, t.r);
    delta = (delta ^ swap) - swap + 1;
    g >>= 1;
    t.u *= 2;
    t.v *= 2;
  }
  return t;
}

// Applies t to (a, b), after adding these multiples of `modulus`, if any.
template <bool Modular>
LC_HD void transform(std::int32_t* __restrict a, std::int32_t* __restrict b, const Transition& t,
                     int length, const std::int32_t* __restrict modulus = nullptr,
                     std::int64_t for_a = 0, std::int64_t for_b = 0) {
  LC_BOUND(bound::below(for_a, (1 << 30) + 1) && bound::below(for_b, (1 << 30) + 1));
  LC_BOUND(std::abs(t.u) + std::abs(t.v) <= 1LL << 31 &&
           std::abs(t.q) + std::abs(t.r) <= 1LL << 31);
  std::int64_t carry_a = 0;
  std::int64_t carry_b = 0;
  for (int i = 0; i < length; ++i) {
    const std::int64_t x = i + 1 < length ? a[i] : sign_extend(a[i]);
    const std::int64_t y = i + 1 < length ? b[i] : sign_extend(b[i]);
    carry_a += t.u * x + t.v * y + (Modular ? for_a * modulus[i] : 0);
    carry_b += t.q * x + t.r * y + (Modular ? for_b * modulus[i] : 0);
    if (i != 0) {
      a[i - 1] = static_cast<std::int32_t>(carry_a & word_mask);
      b[i - 1] = static_cast<std::int32_t>(carry_b & word_mask);
    }
    carry_a >>= word_bits;
    carry_b >>= word_bits;
  }
  a[length - 1] = static_cast<std::int32_t>(carry_a & word_mask);
  b[length - 1] = static_cast<std::int32_t>(carry_b & word_mask);
}

// For numbers of Length words. One more holds signs and growth.
template <int Length>
struct Bezout {
  static constexpr int size = Length + 1;
  // Theorem 11.2 of the paper.
  static constexpr int batches = (49 * word_bits * Length + 57) / 17 / word_bits + 1;
  static_assert(batches < 1000, "d and e grow by y / 2 in a batch, and must stay below 512 y");

  std::int32_t x[size];
  std::int32_t y[size];
  std::int32_t u[size];
  std::int32_t v[size];
  std::int32_t f[size];
  std::int32_t g[size];
  std::int32_t d[size];  // d x = f and e x = g, modulo y
  std::int32_t e[size];

  // Finds x u - y v = 1 with u in [0, y). Returns a mask: whether there is no solution.
  LC_HD std::int32_t solve(const std::int32_t* given_x, const std::int32_t* given_y) {
    for (int i = 0; i < size; ++i) {
      g[i] = x[i] = i < Length ? given_x[i] & word_mask : 0;
      f[i] = y[i] = i < Length ? given_y[i] & word_mask : 0;
      e[i] = i == 0 ? 1 : 0;
      d[i] = u[i] = 0;
    }
    const std::uint32_t y_inverse = inverse_mod_word(static_cast<std::uint32_t>(y[0]));
    // The multiple of y that clears a low word.
    const auto clearing = [&](std::int64_t low) {
      return sign_extend(static_cast<std::int32_t>(static_cast<std::uint32_t>(-low) * y_inverse));
    };
    std::int64_t delta = 1;
    for (int batch = 0; batch < batches; ++batch) {
      const Transition t = division_steps(delta, f[0], g[0]);
      transform<false>(f, g, t, size);
      transform<true>(d, e, t, size, y, clearing(t.u * d[0] + t.v * e[0]),
                      clearing(t.q * d[0] + t.r * e[0]));
    }

    // Now f is the divisor or its negative. u = d f, reduced by non-restoring division.
    const std::int32_t negative = sign(f);
    std::int32_t excess = f[0] ^ ((negative | 1) & word_mask);
    for (int i = 1; i < size; ++i) {
      excess |= f[i] ^ (negative & word_mask);
    }
    add_multiple(u, d, negative | 1, size);
    for (int multiple = 512; multiple != 0; multiple /= 2) {
      add_multiple(u, y, -(sign(u) | 1) * multiple, size);
    }
    add_multiple(u, y, -sign(u), size);

    // v = (x u - 1) / y, exactly, from the low word up.
    for (std::int32_t& word : e) {
      word = word_mask;
    }
    for (int i = 0; i < size; ++i) {
      add_multiple(e + i, x, u[i], size - i);
      v[i] = -clearing(e[i]) & word_mask;
      add_multiple(e + i, y, -std::int64_t{v[i]}, size - i);
    }
    return ct::differ(excess, 0);
  }

  LC_HD static std::int32_t sign(const std::int32_t* a) { return sign_extend(a[size - 1]) >> 31; }
};

}  // namespace latcrypt::ring
