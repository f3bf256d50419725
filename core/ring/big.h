// Polynomials modulo x^m + 1 with large integer coefficients, two at a time. Lengths are public and
// fixed in advance, and arithmetic wraps around at them, so no value decides a branch or an
// address.
#pragma once

#include <cstdint>

#include "core/primitives/team.h"
#include "core/ring/real.h"

namespace latcrypt::ring {

// An integer is in two's complement, in words of 31 bits, lowest first.
constexpr int word_bits = 31;
constexpr std::int32_t word_mask = INT32_MAX;

// The signed value of an integer's top word.
LC_HD constexpr std::int32_t sign_extend(std::int32_t word) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(word) << 1) >> 1;
}

// Two polynomials, stored word by word. Top words are sign-extended.
struct BigPair {
  std::int32_t* data;
  int apart;  // from the first polynomial to the second
  int log_m;
  int length;

  [[nodiscard]] LC_HD int m() const { return 1 << log_m; }
  [[nodiscard]] LC_HD std::int32_t* row(int which, int word) const {
    return data + which * apart + (word << log_m);
  }
  [[nodiscard]] LC_HD BigPair swapped() const { return {data + apart, -apart, log_m, length}; }
};

// A word of a product before carrying: low + high * 2^31.
struct alignas(16) WideWord {
  std::int64_t low;
  std::int64_t high;
};

// Two products, indexed like a BigPair.
struct WidePair {
  WideWord* data;
  int log_m;
  int length;

  [[nodiscard]] LC_HD WideWord& at(int which, int word, int i) const {
    return data[((2 * word + which) << log_m) + i];
  }
};

// Writes b(x), or b(-x), so that coefficient i of a product with it is a dot product: entry t of a
// row of 2m is the coefficient of x^(m - t), where x^-k = -x^(m - k).
template <class Team>
LC_HD BigPair mirror(Team team, std::int32_t* room, BigPair b, bool negate_x) {
  const BigPair out{room, 2 * b.length * b.m(), b.log_m + 1, b.length};
  spread(team, 2 * out.apart, [&](int flat) {
    const int t = flat & (out.m() - 1);
    const int row = flat >> out.log_m;
    const int power = b.m() - t;
    const std::int32_t word = b.row(row & 1, row >> 1)[power & (b.m() - 1)];
    out.row(row & 1, row >> 1)[t] = (power < 0) != (negate_x && (power & 1) != 0) ? -word : word;
  });
  return out;
}

// The first `length` words of each a * b. With `even_only`, of its coefficients of even powers.
template <class Team>
LC_HD WidePair multiply(Team team, WideWord* room, BigPair a, BigPair mirrored_b, int length,
                        bool even_only = false) {
  const int full_length = a.length + mirrored_b.length - 1;
  const WidePair out{room, a.log_m - (even_only ? 1 : 0),
                     length < full_length ? length : full_length};
  spread(team, 2 * out.length << out.log_m, [&](int flat) {
    const int i = (flat & ((1 << out.log_m) - 1)) << (even_only ? 1 : 0);
    const int which = flat >> out.log_m & 1;
    const int word = flat >> out.log_m >> 1;
    WideWord sum{0, 0};
    const int first = word < mirrored_b.length ? 0 : word - mirrored_b.length + 1;
    for (int a_word = first; a_word < a.length && a_word <= word; ++a_word) {
      const std::int32_t* left = a.row(which, a_word);
      const std::int32_t* right = mirrored_b.row(which, word - a_word) + (a.m() - i);
      for (int j = 0; j < a.m(); ++j) {
        const std::int64_t product = std::int64_t{left[j]} * right[j];
        sum.low += product & word_mask;
        sum.high += product >> word_bits;
      }
    }
    room[flat] = sum;
  });
  return out;
}

// target = (keep ? target : 0) + sign * product * 2^shift, in target.length words.
template <class Team>
LC_HD void accumulate(Team team, BigPair target, bool keep, int sign, WidePair product, int shift) {
  const int skipped = shift / word_bits;
  const int bits = shift % word_bits;
  spread(team, 2 * target.m(), [&](int flat) {
    const int which = flat >> target.log_m;
    const int i = flat & (target.m() - 1);
    std::int64_t product_carry = 0;
    std::int64_t carry = 0;
    for (int word = skipped; word < target.length; ++word) {
      const WideWord wide =
          word - skipped < product.length ? product.at(which, word - skipped, i) : WideWord{0, 0};
      product_carry += wide.low;
      std::int32_t& place = target.row(which, word)[i];
      carry += sign * ((product_carry & word_mask) << bits) + (keep ? place & word_mask : 0);
      product_carry = (product_carry >> word_bits) + wide.high;
      place = static_cast<std::int32_t>(carry & word_mask);
      carry >>= word_bits;
    }
    std::int32_t& top = target.row(which, target.length - 1)[i];
    top = sign_extend(top);
  });
}

template <class Team>
LC_HD void assign(Team team, BigPair target, WidePair product) {
  accumulate(team, target, false, 1, product, 0);
}

// a(x^2), from a(x).
template <class Team>
LC_HD BigPair stretch(Team team, std::int32_t* room, BigPair a) {
  const BigPair out{room, 2 * a.length * a.m(), a.log_m + 1, a.length};
  spread(team, 2 * out.apart, [&](int flat) {
    const int i = flat & (out.m() - 1);
    const int row = flat >> out.log_m;
    out.row(row & 1, row >> 1)[i] = i % 2 == 0 ? a.row(row & 1, row >> 1)[i / 2] : 0;
  });
  return out;
}

// The integer in a coefficient's words from `first` up. It adds the words of the magnitude from the
// lowest, rounding each time.
LC_HD Real approximate(BigPair a, int which, int i, int first) {
  const std::int64_t sign = a.row(which, a.length - 1)[i] >> 31;
  std::int64_t carry = -sign;
  Real sum{0};
  for (int word = first; word < a.length; ++word) {
    carry += (a.row(which, word)[i] ^ sign) & word_mask;
    sum =
        sum + real(((carry & word_mask) ^ sign) - sign) * power_of_two(word_bits * (word - first));
    carry >>= word_bits;
  }
  return sum;
}

}  // namespace latcrypt::ring
