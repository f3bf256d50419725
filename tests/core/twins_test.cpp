// Every team's packing and arithmetic against plain definitions, on extreme inputs too.
#ifndef LATCRYPT_TWINS_TEST_ONCE
#define LATCRYPT_TWINS_TEST_ONCE

#include <gtest/gtest.h>

#include <cmath>

#include "core/primitives/packing.h"
#include "core/ring/ntt.h"
#include "core/schemes/falcon/params.h"
#include "core/schemes/mldsa/params.h"
#include "cuda/warp/ntt.h"
#include "tests/core/fixtures.h"

namespace latcrypt::test {

constexpr int widths[] = {1, 2, 3, 4, 5, 6, 8, 10, 11, 12, 13, 16, 18, 20};

// What a team is given, and what it makes of it.
template <class R>
struct Trial {
  static constexpr int n = R::n;

  Stored<n> a[2];
  Stored<n> b[2];
  const std::uint8_t* packed;

  ring::StoredNtt<R> a_hat[2];
  Stored<n> product;  // a[0] b[0] + a[1] b[1]
  Stored<n> inverse;  // of the transform of b[1]
  Stored<n> unpacked[std::size(widths)];
  alignas(4) std::uint8_t repacked[std::size(widths)][n * 20 / 8];

  template <class Team>
  void operator()(Team team) {
    try_team(team, *this);
  }
};

template <std::size_t W = 0, class Team, class R>
LC_HD void try_packing(Team team, Trial<R>& trial) {
  if constexpr (W < std::size(widths)) {
    ring::Poly<R, Team> p;
    unpack<widths[W]>(team, p, trial.packed);
    team.template each<R::n>([&](At i) { trial.unpacked[W][i] = p[i]; });
    pack<widths[W]>(team, trial.repacked[W], p);
    try_packing<W + 1>(team, trial);
  }
}

template <class Team, class R>
LC_HD void try_team(Team team, Trial<R>& trial) {
  ring::Poly<R, Team> p;
  ring::NttPoly<R, Team> b_hat[2];
  for (int j = 0; j < 2; ++j) {
    team.template each<R::n>([&](At i) { p[i] = trial.a[j][i]; });
    ntt(team, b_hat[j], p);
    store(team, trial.a_hat[j], b_hat[j]);
    team.template each<R::n>([&](At i) { p[i] = trial.b[j][i]; });
    ntt(team, b_hat[j], p);
  }
  team.sync();
  inner_product<2>(team, p, trial.a_hat, b_hat);
  team.template each<R::n>([&](At i) { trial.product[i] = p[i]; });
  team.template each<R::n>(
      [&](At i) { b_hat[1].entries[i] = R::montgomery_reduce(b_hat[1].entries[i]); });
  inverse_ntt(team, p, b_hat[1]);
  team.template each<R::n>([&](At i) { trial.inverse[i] = p[i]; });
  try_packing(team, trial);
}

// Each column starts as the same numbers.
struct RealTrial {
  std::vector<ring::Real> inverses;
  std::vector<ring::Real> roots;

  template <class Team>
  void operator()(Team team) {
    const int count = static_cast<int>(roots.size());
    if constexpr (Team::size == 1) {
      reciprocals(team, inverses.data(), count);
      square_roots(team, roots.data(), count);
    } else {
      spread(team, count, [&](int i) {
        const auto at = static_cast<std::size_t>(i);
        inverses[at] = reciprocal(inverses[at]);
        roots[at] = square_root(roots[at]);
      });
    }
  }
};

}  // namespace latcrypt::test
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/core/twins_test.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/fft-inl.h"
#include "core/simd/ntt-inl.h"
#include "tests/core/teams-inl.h"

#if HWY_ONCE
namespace latcrypt::simd {
namespace {

using test::Trial;

template <class R>
std::vector<std::int32_t> schoolbook(const Trial<R>& trial) {
  constexpr int n = R::n;
  std::vector<std::int32_t> product;
  for (int k = 0; k < n; ++k) {
    std::int64_t sum = 0;
    for (int i = 0; i < 2 * n; ++i) {
      sum += std::int64_t{trial.a[i / n].values[i % n]} *
             trial.b[i / n].values[(k - i + 2 * n) % n] * (i % n > k ? -1 : 1);
    }
    product.push_back(static_cast<std::int32_t>((sum % R::q + R::q) % R::q));
  }
  return product;
}

// Round 0 is all q - 1 and round 1 its negative. Then come random signs at full size, then random
// values.
template <class R>
Trial<R> make_trial(unsigned round) {
  std::mt19937 random(round);
  Trial<R> trial{};
  for (Stored<R::n>* poly : {trial.a, trial.a + 1, trial.b, trial.b + 1}) {
    for (std::int32_t& value : poly->values) {
      const bool negative = round < 2 ? round == 1 : random() % 2 == 0;
      value =
          (round < 8 ? R::q - 1 : static_cast<std::int32_t>(random() % R::q)) * (negative ? -1 : 1);
    }
  }
  return trial;
}

template <class R>
void check_packing(const Trial<R>& trial) {
  for (std::size_t w = 0; w < std::size(test::widths); ++w) {
    const int bits = test::widths[w];
    for (int bit = 0; bit < R::n * bits; ++bit) {
      ASSERT_EQ(trial.unpacked[w].values[bit / bits] >> bit % bits & 1,
                trial.packed[bit / 8] >> bit % 8 & 1)
          << "at width " << bits;
    }
    EXPECT_LT(std::ranges::max(trial.unpacked[w].values), 1 << bits);
    EXPECT_TRUE(std::equal(trial.packed, trial.packed + R::n / 8 * bits, trial.repacked[w]));
  }
}

template <class R>
void check_twins() {
  for (unsigned round = 0; round < 16; ++round) {
    const test::Bytes bytes = test::seeded_bytes(R::n * 20 / 8 + 8, round);
    const std::vector<std::int32_t> product = schoolbook(make_trial<R>(round));
    Trial<R> given = make_trial<R>(round);
    given.packed = bytes.data() + round % 4;
    on_every_team(given, R::n, [&](const Trial<R>& trial) {
      EXPECT_TRUE(std::ranges::equal(trial.product.values, product)) << round;
      for (const std::int32_t entry : trial.a_hat[0].entries.values) {
        ASSERT_LT(std::abs(entry), (R::log_n + 2) * R::q);
      }
      for (int i = 0; i < R::n; ++i) {
        ASSERT_EQ(trial.inverse.values[i], R::canonical(trial.b[1].values[i]));
      }
      check_packing(trial);
    });
  }
}

TEST(Twins, AgreeWithTheDefinitions) {
  check_twins<mldsa::Rq>();
  check_twins<falcon::Falcon512::Rq>();
  check_twins<falcon::Falcon1024::Rq>();
}

TEST(Twins, RoundReciprocalsAndSquareRootsCorrectly) {
  using ring::hidden_bit;
  std::mt19937_64 random(1);
  std::vector<ring::Real> given;
  for (std::uint64_t i = 0; i < 2'000'000; ++i) {
    // The ends of the mantissa's range, short mantissas, and any.
    const std::uint64_t near = i < 40'000 ? i / 400 : i / 4 - 10'000;
    const std::uint64_t choices[] = {near, hidden_bit - 1 - near, random() << 40, random()};
    given.push_back(ring::from_bits((400 + random() % 1300) << 52 | choices[i % 4] % hidden_bit));
  }
  on_every_team(test::RealTrial{given, given}, 256, [&](const test::RealTrial& trial) {
    for (std::size_t i = 0; i < given.size(); ++i) {
      const double x = given[i].value;
      ASSERT_TRUE(trial.inverses[i].value == 1 / x && trial.roots[i].value == std::sqrt(x))
          << std::hexfloat << x;
    }
  });
}

TEST(SimulatedWarp, CatchesLanesThatDiverge) {
  const auto half_wait = [](warp::Team team) {
    if (team.lane() < 16) {
      team.sync();
    }
  };
  EXPECT_THROW(sim::run_warp(sim::Order::ascending, 256, half_wait), std::logic_error);
}

}  // namespace
}  // namespace latcrypt::simd
#endif
