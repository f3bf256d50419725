// Every team's packing and ring arithmetic against plain definitions, on extreme inputs too.
#ifndef LATCRYPT_TWINS_TEST_ONCE
#define LATCRYPT_TWINS_TEST_ONCE

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "core/primitives/packing.h"
#include "core/ring/ntt.h"
#include "cuda/warp/ntt.h"
#include "tests/core/fixtures.h"
#include "tests/sim/warp.h"

namespace latcrypt::test {

using ring::n;
using ring::q;

constexpr int widths[] = {1, 3, 4, 6, 10, 13, 18, 20};

// What a team is given, and what it makes of it.
struct Trial {
  Stored<n> a[2];
  Stored<n> b[2];
  const std::uint8_t* packed;

  ring::StoredNtt a_hat[2];
  Stored<n> product;  // a[0] b[0] + a[1] b[1]
  Stored<n> unpacked[std::size(widths)];
  alignas(4) std::uint8_t repacked[std::size(widths)][32 * 20];
};

template <std::size_t W = 0, class Team>
LC_HD void try_packing(Team team, Trial& trial) {
  if constexpr (W < std::size(widths)) {
    ring::Poly<Team> p;
    unpack<widths[W]>(team, p, trial.packed);
    team.template each<n>([&](At i) { trial.unpacked[W][i] = p[i]; });
    pack<widths[W]>(team, trial.repacked[W], p);
    try_packing<W + 1>(team, trial);
  }
}

template <class Team>
LC_HD void try_team(Team team, Trial& trial) {
  ring::Poly<Team> p;
  ring::NttPoly<Team> b_hat[2];
  for (int j = 0; j < 2; ++j) {
    team.template each<n>([&](At i) { p[i] = trial.a[j][i]; });
    ntt(team, b_hat[j], p);
    store(team, trial.a_hat[j], b_hat[j]);
    team.template each<n>([&](At i) { p[i] = trial.b[j][i]; });
    ntt(team, b_hat[j], p);
  }
  team.sync();
  inner_product<2>(team, p, trial.a_hat, b_hat);
  team.template each<n>([&](At i) { trial.product[i] = p[i]; });
  try_packing(team, trial);
}

}  // namespace latcrypt::test
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/core/twins_test.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/ntt-inl.h"

#if LC_SIMD_PASS
namespace latcrypt::simd::HWY_NAMESPACE {
void try_simd(test::Trial& trial) { test::try_team(Team{}, trial); }
}  // namespace latcrypt::simd::HWY_NAMESPACE
#endif

#if HWY_ONCE
namespace latcrypt::simd {
namespace {

using test::n;
using test::q;
using test::Trial;
using Attempt = std::function<void(Trial&)>;

std::vector<std::pair<std::string, Attempt>> teams() {
  std::vector<std::pair<std::string, Attempt>> all;
  for (const CpuTarget target : cpu_targets()) {
    const auto vector_twin = LC_SIMD_PICK(void (*)(Trial&), target, try_simd);
    all.emplace_back(
        name_of(target), vector_twin != nullptr ? Attempt(vector_twin) : [](Trial& trial) {
          test::try_team(Solo{}, trial);
        });
  }
  for (const sim::Order order : {sim::Order::ascending, sim::Order::descending}) {
    all.emplace_back("warp", [order](Trial& trial) {
      sim::run_warp(order, [&](warp::Team team) { test::try_team(team, trial); });
    });
  }
  return all;
}

std::vector<std::int32_t> schoolbook(const Trial& trial) {
  std::vector<std::int32_t> product;
  for (int k = 0; k < n; ++k) {
    std::int64_t sum = 0;
    for (int i = 0; i < 2 * n; ++i) {
      sum += std::int64_t{trial.a[i / n].values[i % n]} *
             trial.b[i / n].values[(k - i + 2 * n) % n] * (i % n > k ? -1 : 1);
    }
    product.push_back(static_cast<std::int32_t>((sum % q + q) % q));
  }
  return product;
}

// Round 0 is all q - 1 and round 1 its negative. Then come random signs at full size, then random
// values.
Trial make_trial(unsigned round) {
  std::mt19937 random(round);
  Trial trial{};
  for (Stored<n>* poly : {trial.a, trial.a + 1, trial.b, trial.b + 1}) {
    for (std::int32_t& value : poly->values) {
      const bool negative = round < 2 ? round == 1 : random() % 2 == 0;
      value = (round < 8 ? q - 1 : static_cast<std::int32_t>(random() % q)) * (negative ? -1 : 1);
    }
  }
  return trial;
}

void check_packing(const Trial& trial, const std::string& name) {
  for (std::size_t w = 0; w < std::size(test::widths); ++w) {
    const int bits = test::widths[w];
    for (int bit = 0; bit < n * bits; ++bit) {
      ASSERT_EQ(trial.unpacked[w].values[bit / bits] >> bit % bits & 1,
                trial.packed[bit / 8] >> bit % 8 & 1)
          << name << " at width " << bits;
    }
    EXPECT_LT(std::ranges::max(trial.unpacked[w].values), 1 << bits) << name;
    EXPECT_TRUE(std::equal(trial.packed, trial.packed + 32 * bits, trial.repacked[w])) << name;
  }
}

TEST(Twins, AgreeWithTheDefinitions) {
  for (unsigned round = 0; round < 16; ++round) {
    const test::Bytes bytes = test::seeded_bytes(32 * 20 + 8, round);
    const std::vector<std::int32_t> product = schoolbook(make_trial(round));
    for (const auto& [name, attempt] : teams()) {
      Trial trial = make_trial(round);
      trial.packed = bytes.data() + round % 4;
      attempt(trial);
      EXPECT_TRUE(std::ranges::equal(trial.product.values, product)) << name << " " << round;
      for (const std::int32_t entry : trial.a_hat[0].entries.values) {
        ASSERT_LT(std::abs(entry), 10 * q) << name;
      }
      check_packing(trial, name);
    }
  }
}

TEST(SimulatedWarp, CatchesLanesThatDiverge) {
  const auto half_wait = [](warp::Team team) {
    if (team.lane() < 16) {
      team.sync();
    }
  };
  EXPECT_THROW(sim::run_warp(sim::Order::ascending, half_wait), std::logic_error);
}

}  // namespace
}  // namespace latcrypt::simd
#endif
