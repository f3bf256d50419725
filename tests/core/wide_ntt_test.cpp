// Every team's transform of run-time size against the definition of a product.
#ifndef LATCRYPT_WIDE_NTT_TEST_ONCE
#define LATCRYPT_WIDE_NTT_TEST_ONCE

#include "cuda/warp/wide_ntt.h"

#include <algorithm>
#include <random>
#include <vector>

#include "core/ring/wide_tables.h"
#include "tests/core/exact_product.h"

namespace latcrypt::test {

struct WideProduct {
  ring::WideNtt ntt;
  std::vector<std::int32_t> a;
  std::vector<std::int32_t> b;
  std::vector<std::int32_t> b_hat = b;
  std::vector<std::int32_t> product = b;
  std::vector<std::int32_t> negated = b;

  template <class Team>
  void operator()(Team team) {
    wide_forward(team, ntt, a.data(), a.data());
    wide_forward(team, ntt, b_hat.data(), b.data());
    wide_multiply(team, ntt, product.data(), a.data(), b_hat.data());
    spread(team, ntt.n(), [&](int i) { *(b.begin() + i) = -*(product.begin() + i); });
    wide_inverse(team, ntt, product.data(), product.data());
    wide_inverse(team, ntt, negated.data(), b.data());
  }
};

}  // namespace latcrypt::test
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/core/wide_ntt_test.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/wide_ntt-inl.h"
#include "tests/core/teams-inl.h"

#if HWY_ONCE
namespace latcrypt::simd {
namespace {

using Coefficients = std::vector<std::int32_t>;

void check_product(ring::Quotient ring, const ring::WideNtt& ntt, const Coefficients& a,
                   const Coefficients& b) {
  const Coefficients product = test::exact_product(ring, ntt.q, a, b);
  Coefficients negated = product;
  for (std::int32_t& value : negated) {
    value = value == 0 ? 0 : static_cast<std::int32_t>(ntt.q) - value;
  }
  Coefficients first_transform;
  on_every_team(test::WideProduct{ntt, a, b}, 256, [&](const test::WideProduct& done) {
    first_transform = first_transform.empty() ? done.a : first_transform;
    EXPECT_TRUE(done.a == first_transform);
    EXPECT_TRUE(done.product == product);
    EXPECT_TRUE(done.negated == negated);
  });
}

void check_ring(ring::Quotient ring, std::int32_t q, int leaf) {
  SCOPED_TRACE(testing::Message() << "x^" << ring.n << " = " << ring.constant << " modulo " << q);
  const ring::WideTables tables(ring, static_cast<std::uint32_t>(q));
  const ring::WideNtt ntt = tables.with(tables.factors().data());
  EXPECT_EQ(ntt.leaf(), leaf);
  EXPECT_LE(tables.factors().size_bytes(), ring::WideTables::scratch_size(ring.n));
  std::mt19937 random(static_cast<unsigned>(q + ring.n));
  const auto draw = [&](auto coefficient) {
    Coefficients poly(static_cast<std::size_t>(ring.n));
    std::ranges::generate(poly, coefficient);
    return poly;
  };
  const auto uniform = [&] { return std::uniform_int_distribution(-q, q - 1)(random); };
  const auto extreme = [&] { return random() % 4 == 0 ? -q : q - 1; };
  check_product(ring, ntt, draw(uniform), draw(uniform));
  if (ring.n <= 2048) {
    check_product(ring, ntt, draw(extreme), draw(extreme));
    // Every entry of this one's transform is q - 1, so the leaves' sums are the largest.
    const Coefficients flat = draw([&, i = 0]() mutable { return i++ < leaf ? -1 : 0; });
    check_product(ring, ntt, flat, flat);
  }
}

TEST(WideNtt, IsExactInTheRingsOfGlp) {
  for (int n = 256; n <= 8192; n *= 2) {
    check_ring(ring::negacyclic(n), 8383489, std::max(1, n / 512));
    check_ring(ring::negacyclic(n), 49201153, 1);
    check_ring(ring::negacyclic(n), 1061093377, 1);
  }
  check_ring(ring::negacyclic(1024), 16760833, 1);
}

TEST(WideNtt, IsExactForShortCyclicAndCompositeRingsAndTheLargestModuli) {
  for (int n = 2; n <= 512; n *= 2) {
    check_ring(ring::cyclic(n), 2147473409, 1);
    check_ring(ring::negacyclic(n), 2147473409, 1);
    check_ring(ring::cyclic(n), 97 * 97 * 193, std::max(1, n / 32));
  }
  check_ring(ring::cyclic(2), 3, 1);
  check_ring(ring::cyclic(64), 13, 16);
  check_ring(ring::negacyclic(2048), 2147473409, 2);
}

TEST(WideNtt, DoesNotExistWithoutRoots) {
  using ring::WideTables;
  EXPECT_FALSE(WideTables::leaf_of(ring::negacyclic(256), 8192));
  EXPECT_FALSE(WideTables::leaf_of(ring::negacyclic(2), 7));
  EXPECT_FALSE(WideTables::leaf_of(ring::negacyclic(16384), 8383489));
  EXPECT_FALSE(WideTables::leaf_of(ring::negacyclic(4096), 2147473409));  // sums would overflow
  EXPECT_FALSE(WideTables::leaf_of(ring::cyclic(509), 12289));
  EXPECT_FALSE(WideTables::leaf_of(ring::ntru_prime(512), 12289));
  EXPECT_THROW(WideTables(ring::cyclic(256), 12289 * 3), std::invalid_argument);
}

}  // namespace
}  // namespace latcrypt::simd
#endif
