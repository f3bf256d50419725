// Falcon's floating point and large integers, against the processor's and libcrypto's.
#include <gtest/gtest.h>
#include <openssl/bn.h>

#include <cmath>
#include <memory>
#include <numbers>
#include <random>
#include <span>

#include "core/ring/bezout.h"
#include "core/ring/fft.h"

namespace latcrypt::ring {
namespace {

TEST(Real, RoundsToIntegersLikeTheLibrary) {
  for (const double x :
       {-2147483646.5, -2.5, -1.5, -1.0, -1e-9, 0.0, 0.5, 1.5, 7.25, 2147483646.5}) {
    EXPECT_EQ(nearest({x}), std::lrint(x)) << x;
    EXPECT_EQ(floor(Real{x}), std::lrint(std::floor(x))) << x;
  }
}

TEST(Fft, RootsAreWithinHalfAUnit) {
  const auto close = [](double found, long double exact) {
    const double unit = std::nextafter(std::abs(found), 2.0) - std::abs(found);
    return std::abs(found - exact) <= unit / 2 + 4e-19L;  // what long double itself may be off by
  };
  for (int node = 1; node < 1024; ++node) {
    const long double angle = std::numbers::pi_v<long double> * reverse_bits(node, 10) / 1024;
    ASSERT_TRUE(close(roots.of[node].re.value, std::cos(angle)) &&
                close(roots.of[node].im.value, std::sin(angle)))
        << node;
  }
}

using Number = std::unique_ptr<BIGNUM, decltype(&BN_free)>;

Number number_of(std::span<const std::int32_t> words) {
  Number number(BN_new(), BN_free);
  for (std::size_t i = words.size(); i-- != 0;) {
    BN_lshift(number.get(), number.get(), word_bits);
    BN_add_word(number.get(), static_cast<BN_ULONG>(words[i]));
  }
  return number;
}

template <int Length>
void check_bezout(unsigned trials) {
  const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> context(BN_CTX_new(), BN_CTX_free);
  unsigned solvable = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    std::mt19937 random(trial);
    std::int32_t words[2][Length] = {};
    for (auto& number : words) {  // odd, and of any length
      for (std::size_t i = 0, used = Length - random() % Length * (trial % 2); i < used; ++i) {
        number[i] = static_cast<std::int32_t>(random() >> 1 | (i == 0 ? 1 : 0));
      }
    }
    Bezout<Length> bezout{};
    const bool solved = bezout.solve(words[0], words[1]) == 0;
    const Number x = number_of(words[0]);
    const Number y = number_of(words[1]);
    const Number u = number_of(bezout.u);
    const Number v = number_of(bezout.v);
    const Number divisor(BN_new(), BN_free);
    BN_gcd(divisor.get(), x.get(), y.get(), context.get());
    ASSERT_EQ(solved, BN_is_one(divisor.get()) == 1) << trial;
    if (solved) {
      ++solvable;
      ASSERT_LT(BN_cmp(u.get(), y.get()), 0) << trial;
      BN_mul(u.get(), u.get(), x.get(), context.get());
      BN_mul(v.get(), v.get(), y.get(), context.get());
      BN_sub(u.get(), u.get(), v.get());
      ASSERT_TRUE(BN_is_one(u.get())) << trial;
    }
  }
  EXPECT_TRUE(solvable > trials / 2 && solvable < trials);
}

TEST(Bezout, SolvesExactlyTheCoprimePairs) {
  check_bezout<1>(2000);
  check_bezout<5>(500);
  check_bezout<209>(40);
}

}  // namespace
}  // namespace latcrypt::ring
