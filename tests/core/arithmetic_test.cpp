// Branch-free arithmetic against the specification's plain definitions, over whole domains.
#include <gtest/gtest.h>

#include <array>
#include <climits>
#include <cmath>
#include <span>

#include "core/schemes/mldsa/encoding.h"
#include "core/schemes/mldsa/rounding.h"

namespace latcrypt::mldsa {
namespace {

std::int64_t mod(std::int64_t x, std::int64_t m) { return (x % m + m) % m; }

// In (-m/2, m/2].
std::int64_t centered_mod(std::int64_t x, std::int64_t m) {
  return mod(x, m) > m / 2 ? mod(x, m) - m : mod(x, m);
}

TEST(Field, CanonicalAndCenteredCoverTheirDomains) {
  for (std::int32_t x = -q; x < 2 * q; ++x) {
    ASSERT_TRUE(Rq::canonical(x) == mod(x, q) &&
                Rq::centered(Rq::canonical(x)) == centered_mod(x, q))
        << x;
  }
}

TEST(Field, EveryTwiddleMultipliesWithinItsRange) {
  for (const auto* table : {ring::twiddles<Rq>.forward, ring::twiddles<Rq>.inverse}) {
    for (const ring::Factor factor : std::span(table, n)) {
      for (std::int64_t x = INT32_MIN; x <= INT32_MAX; x += 1'048'573) {
        const std::int32_t product = Rq::multiply(static_cast<std::int32_t>(x), factor);
        const double slack = std::ldexp(std::abs(static_cast<double>(x)), -33);
        ASSERT_TRUE(mod(product - x * factor.value, q) == 0 && product >= -slack * q &&
                    product < (1 + slack) * q)
            << x << " * " << factor.value;
      }
    }
  }
}

TEST(Field, MontgomeryReductionHoldsUpToItsBound) {
  const std::int64_t bound = (std::int64_t{q} << 31) - 1;
  for (std::int64_t x = -bound; x <= bound; x += bound / 100'003) {
    const std::int64_t reduced = Rq::montgomery_reduce(x);
    ASSERT_TRUE(std::abs(reduced) < q && mod(reduced * (std::int64_t{1} << 32) - x, q) == 0) << x;
  }
}

TEST(Rounding, Power2RoundIsAlgorithm35) {
  for (std::int32_t r = 0; r < q; ++r) {
    const Parts parts = power2round(r);
    ASSERT_TRUE(parts.low == centered_mod(r, 1 << d) && (parts.high << d) + parts.low == r) << r;
  }
}

template <class P>
void check_rounding() {
  for (std::int32_t r = 0; r < q; ++r) {
    std::int64_t low = centered_mod(r, 2 * P::gamma2);
    std::int64_t high = (r - low) / (2 * P::gamma2);
    if (r - low == q - 1) {
      high = 0;
      --low;
    }
    const Parts parts = decompose<P>(r);
    ASSERT_TRUE(parts.high == high && parts.low == low && use_hint<P>(0, r) == high &&
                use_hint<P>(1, r) == mod(high + (low > 0 ? 1 : -1), P::w1_values))
        << r;
  }
}

TEST(Rounding, DecomposeAndUseHintAreAlgorithms36And40) {
  check_rounding<MlDsa44>();
  check_rounding<MlDsa65>();
}

using HintBytes = std::array<std::uint8_t, MlDsa44::omega + MlDsa44::k>;

HintBytes hint_bytes(std::initializer_list<std::uint8_t> positions,
                     std::array<std::uint8_t, MlDsa44::k> ends) {
  HintBytes y{};
  std::ranges::copy(positions, y.begin());
  std::ranges::copy(ends, y.begin() + MlDsa44::omega);
  return y;
}

bool decodes(const HintBytes& y) {
  Hint<MlDsa44> h{};
  return decode_hint_vartime(h, y.data());
}

TEST(Hints, RoundTrip) {
  const HintBytes y = hint_bytes({0, 63, 64, 255, 7}, {4, 4, 4, 5});
  Hint<MlDsa44> h{};
  ASSERT_TRUE(decode_hint_vartime(h, y.data()));
  EXPECT_EQ(h.rows[3][0], 0x80);
  HintBytes again{};
  again.fill(0xff);
  encode_hint_vartime(again.data(), h);
  EXPECT_EQ(again, y);
}

TEST(Hints, OnlyTheCanonicalEncodingDecodes) {
  EXPECT_FALSE(decodes(hint_bytes({5, 5}, {2, 2, 2, 2}))) << "a repeated position";
  EXPECT_FALSE(decodes(hint_bytes({0, 0}, {2, 2, 2, 2}))) << "a repeated zero";
  EXPECT_FALSE(decodes(hint_bytes({200, 5}, {2, 2, 2, 2}))) << "descending positions";
  EXPECT_FALSE(decodes(hint_bytes({5, 6}, {2, 1, 2, 2}))) << "descending ends";
  EXPECT_FALSE(decodes(hint_bytes({5, 6}, {1, 1, 1, 1}))) << "padding that is not zero";
  EXPECT_FALSE(decodes(hint_bytes({}, {0, 0, 0, 81}))) << "an end past omega";
}

}  // namespace
}  // namespace latcrypt::mldsa
