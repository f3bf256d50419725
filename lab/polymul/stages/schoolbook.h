// The product in Z[x], one digit of b at a time, in 64-bit sums that are reduced only as often as
// they must be. A digit is several coefficients.
#pragma once

#include <algorithm>
#include <cstdint>

#include "lab/polymul/stages/common.h"

namespace latcrypt::polymul {

constexpr int digit_size = 8;

struct Digit {
  std::int32_t of[digit_size];
};

// sums[k] += coefficient k of a * digit, for k below `count`, a multiple of digit_size.
template <class Team>
LC_HD void add_digit_product(Team team, std::int64_t* __restrict sums, const std::int32_t* a,
                             const Digit& digit, int count) {
  spread(team, count, [&](int k) {
    std::int64_t sum = sums[k];
    LC_UNROLL
    for (int j = 0; j < digit_size; ++j) {
      sum += std::int64_t{digit.of[j]} * a[k - j];
    }
    sums[k] = sum;
  });
}

// For operands of n coefficients.
struct Schoolbook {
  int n;
  int span;    // of a digit's product
  int period;  // the digits whose products a sum can take, beside two residues
  Table<std::int32_t> padded;
  Table<std::int64_t> sums;

  template <class Exec>
  Schoolbook(Exec& x, const Products& products, int length)
      : n(length),
        span(round_up(n, digit_size) + digit_size),
        period(period_for(products.ring.half_q())),
        padded(table<std::int32_t>(x, products.count, digit_size + span)),
        sums(table<std::int64_t>(x, products.count, 2 * span)) {}

  static int period_for(std::int64_t half_q) {
    const std::int64_t terms = (INT64_MAX - (std::int64_t{1} << 32)) / (half_q * half_q);
    return static_cast<int>(std::min<std::int64_t>(terms / digit_size, largest_n));
  }

  [[nodiscard]] LC_HD int digit_width() const { return n < digit_size ? n : digit_size; }

  // Leaves a * b in sums[item], unreduced. after_digit(start) follows each digit's product.
  template <class Team, class F>
  LC_HD void multiply(Team team, Residues mod, std::uint32_t item, const std::int32_t* a,
                      const std::int32_t* b, F after_digit) const {
    std::int32_t* centered = padded[item] + digit_size;
    std::int64_t* sum = sums[item];
    spread(team, padded.width, [&](int k) { centered[k - digit_size] = 0; });
    spread(team, n, [&](int k) { centered[k] = mod.centered(a[k]); });
    spread(team, sums.width, [&](int k) { sum[k] = 0; });
    int room = period;
    LC_ROLLED
    for (int start = 0; start < n; start += digit_size) {
      if (room-- == 0) {
        spread(team, span, [&](int k) { sum[start + k] = mod.reduce(sum[start + k]); });
        room = period - 1;
      }
      Digit digit;
      LC_UNROLL
      for (int j = 0; j < digit_size; ++j) {
        digit.of[j] = start + j < n ? mod.centered(b[start + j]) : 0;
      }
      add_digit_product(team, sum + start, centered, digit, span);
      after_digit(start);
    }
  }
};

}  // namespace latcrypt::polymul
