// The parameter sets of GLP (docs/glp.md). A set is data, its degree too, so all share their code.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "core/primitives/bound.h"
#include "core/ring/wide_ntt.h"
#include "core/schemes/deterministic.h"

namespace latcrypt::glp {

using deterministic::hash_size;
using deterministic::seed_size;

constexpr int challenge_weight = 32;
constexpr int hint_bits = 2;

constexpr int bits_of(std::int32_t x) {
  return static_cast<int>(std::bit_width(static_cast<std::uint32_t>(x)));
}

struct Params {
  int n;
  std::int32_t p;
  streams::Box box;    // of y1 and y2
  std::int32_t bound;  // K
  int t_bits;
  int z_bits;
  int challenge_bits;
  std::int32_t step;  // D
  std::uint32_t step_reciprocal;
  std::int32_t top;  // T

  constexpr Params(int degree, std::int32_t modulus, std::int32_t k)
      : n(degree),
        p(modulus),
        box(k),
        bound(k - challenge_weight),
        t_bits(bits_of(p)),
        z_bits(bits_of(2 * bound)),
        challenge_bits(bits_of(n) - 5),
        step(2 * bound + 1),
        step_reciprocal(static_cast<std::uint32_t>((1LL << 32) / step)),
        top((p / 2 + bound) / step) {}

  [[nodiscard]] LC_HD constexpr int public_key_size() const { return n / 8 * t_bits; }
  [[nodiscard]] LC_HD constexpr int commitment_size() const { return 4 * challenge_bits; }
  [[nodiscard]] LC_HD constexpr int hints_offset() const {
    return commitment_size() + n / 8 * z_bits;
  }
  [[nodiscard]] LC_HD constexpr int signature_size() const {
    return hints_offset() + n / 8 * hint_bits;
  }

  // Into [0, p).
  [[nodiscard]] LC_HD std::int32_t lift(std::int32_t x) const {
    LC_BOUND(bound::in(x, -p, p));
    return x + (ct::negative(x) & p);
  }
  // The same from a wider range.
  [[nodiscard]] LC_HD std::int32_t wrap(std::int32_t x) const {
    LC_BOUND(bound::in(x, -p, 2 * std::int64_t{p}));
    return lift(x + (ct::negative(x) & p) - p);
  }

  // The higher-order bits of x.
  [[nodiscard]] LC_HD std::int32_t high(std::int32_t x) const {
    LC_BOUND(bound::in(x, -p / 2, p + p / 2 + 1));
    const std::int32_t shifted = wrap(x + p / 2) - p / 2 + bound + top * step;
    const auto estimate = static_cast<std::int32_t>(
        std::uint64_t{static_cast<std::uint32_t>(shifted)} * step_reciprocal >> 32);
    return estimate + 1 + ct::less(shifted - estimate * step, step);
  }

  // x modulo W.
  [[nodiscard]] LC_HD std::int32_t lift_high(std::int32_t x) const {
    LC_BOUND(bound::in(x, -(2 * top + 1), 2 * top + 1));
    return x + (ct::negative(x) & (2 * top + 1));
  }

  [[nodiscard]] std::string_view flaw_of(const std::uint8_t* public_key) const {
    for (int i = 0; i < n; ++i) {
      if (streams::field(public_key, i, t_bits) >= p) {
        return "a coefficient is not below the modulus";
      }
    }
    return {};
  }
};

struct Set {
  std::string_view name;
  std::string_view status;
  Params params;
};

inline constexpr Set sets[] = {
    {"glp-512-p23", "insecure", {512, 8383489, 16384}},
    {"glp-1024-p24", "weak", {1024, 16760833, 32768}},
    {"glp-1024-p26", "weak", {1024, 49201153, 32767}},
    {"glp-2048-p26", "research", {2048, 49201153, 65535}},
    {"glp-4096-p26", "research", {4096, 49201153, 131071}},
    {"glp-8192-p26", "research", {8192, 49201153, 262143}},
    {"glp-1024-p30", "insecure", {1024, 1061093377, 32767}},
    {"glp-2048-p30", "research", {2048, 1061093377, 65535}},
    {"glp-4096-p30", "research", {4096, 1061093377, 131071}},
    {"glp-8192-p30", "research", {8192, 1061093377, 262143}},
    {"glp-1024-p23", "weak", {1024, 8383489, 32767}},
    {"glp-2048-p23", "research", {2048, 8383489, 65535}},
    {"glp-4096-p23", "research", {4096, 8383489, 131071}},
    {"glp-8192-p23", "research", {8192, 8383489, 262143}},
    {"glp-256-p23", "insecure", {256, 8383489, 8191}},
};

}  // namespace latcrypt::glp
