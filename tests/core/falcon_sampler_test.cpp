// Falcon's samplers against their distributions. Seeds are fixed, so no test can fail by chance.
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <memory>

#include "core/batch/dispatcher.h"
#include "core/schemes/falcon/candidates.h"
#include "core/schemes/falcon/encoding.h"
#include "core/schemes/falcon/sampler.h"
#include "tests/core/fixtures.h"

namespace latcrypt::falcon {
namespace {

using Counts = std::map<std::int64_t, double>;

// Pearson's statistic, as standard deviations above its mean. Rare values share one class.
double misfit(Counts counts, double centre, double sigma) {
  double total = 0;
  for (const auto& [value, count] : counts) {
    total += count;
  }
  Counts weights;
  double weight_sum = 0;
  for (auto z = std::lrint(centre - 14 * sigma); z <= std::lrint(centre + 14 * sigma); ++z) {
    weight_sum += weights[z] =
        std::exp(-std::pow((static_cast<double>(z) - centre) / sigma, 2) / 2);
  }
  double statistic = 0;
  double classes = 0;
  double rare_found = total;
  double rare_expected = total;
  for (const auto& [z, weight] : weights) {
    if (const double expected = total * weight / weight_sum; expected >= 50) {
      statistic += std::pow(counts[z] - expected, 2) / expected;
      rare_found -= counts[z];
      rare_expected -= expected;
      ++classes;
    }
  }
  statistic += std::pow(rare_found - rare_expected, 2) / std::max(rare_expected, 5.0);
  return (statistic - classes) / std::sqrt(2 * classes);
}

struct Draws {
  Counts counts;
  double acceptance;
};

Draws draw(double centre, double sigma, std::size_t seed) {
  using P = Falcon512;
  const auto noise = std::make_unique<Noise<P>>();
  Sample sample{};
  sample.aim({centre}, {1 / sigma}, P::sigma_min);
  Draws draws{};
  double tries = 0;
  for (std::size_t round = 0; round < 300; ++round) {
    std::ranges::copy(test::seeded_bytes(noise_key_size, 1000 * seed + round), noise->key);
    for (std::uint32_t block = 0; block < Noise<P>::size / 64; ++block) {
      make_noise<std::uint32_t>(*noise, block);
    }
    for (int position = 0; position <= Noise<P>::size - 32; ++tries) {
      if (sample.offer(noise->bytes, position)) {
        ++draws.counts[sample.value];
        ++draws.acceptance;
      }
    }
  }
  draws.acceptance /= tries;
  return draws;
}

TEST(FalconSampler, FollowsTheGaussianAndAcceptsAtOneRate) {
  std::size_t seed = 0;
  for (const double sigma : {1.2779, 1.5, 1.82}) {
    for (const double centre : {0.0, 0.5, -0.001, -1234.3, 77.9}) {
      const Draws draws = draw(centre, sigma, ++seed);
      EXPECT_LT(misfit(draws.counts, centre, sigma), 4) << centre << " " << sigma;
      // sigma_min sqrt(2 pi) over twice the mass of the half Gaussian of width sigma_max.
      EXPECT_NEAR(draws.acceptance, 0.5757, 0.003) << centre << " " << sigma;
    }
  }
}

TEST(FalconSampler, TheStatisticNoticesASmallError) {
  const Counts counts = draw(0.3, 1.5, 0).counts;
  EXPECT_GT(misfit(counts, 0.33, 1.5), 8);
  EXPECT_GT(misfit(counts, 0.3, 1.52), 8);
}

TEST(FalconSampler, KeyCoefficientsFollowTheirGaussian) {
  std::mt19937_64 random(2);
  Counts counts;
  for (int i = 0; i < 1'000'000; ++i) {
    const std::uint64_t first = random();
    ++counts[small_gaussian(first, random())];
  }
  EXPECT_LT(misfit(counts, 0, 1.17 * std::sqrt(q / 2048.0)), 4);
}

TEST(FalconSampler, SignaturesHaveTheSchemesWidth) {
  constexpr std::size_t count = 500;
  const Algorithm& algorithm = *find_algorithm("falcon-512");
  const SecretKey key = test::seeded_key(3, algorithm);
  const test::Bytes messages = test::seeded_bytes(count * 8, 4);
  test::Signed made(algorithm, count);
  detail::Dispatcher({Device::cpu})
      .run(detail::sign_request(algorithm, {{.table = {&key, 1}}, Rows::fixed(messages, 8)},
                                made.rows, made.results));
  Counts counts;
  for (std::size_t i = 0; i < count; ++i) {
    Packed<Falcon512> s2{};
    ASSERT_TRUE(decompress_vartime(s2, made[i].data(), static_cast<int>(made[i].size())));
    for (int j = 0; j < Falcon512::n; ++j) {
      ++counts[load_word<std::uint16_t>(s2.bytes + 2 * j) - s2_offset];
    }
  }
  EXPECT_LT(misfit(counts, 0, 1 / Falcon512::inverse_sigma), 4);
}

}  // namespace
}  // namespace latcrypt::falcon
