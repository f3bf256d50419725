// The acceptance rates and refusals of NTRU-MLS and GLP.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdio>
#include <numeric>

#include "core/batch/dispatcher.h"
#include "core/schemes/glp/params.h"
#include "core/schemes/host_exec.h"
#include "core/schemes/rejection.h"
#include "tests/core/fixtures.h"

namespace latcrypt::test {
namespace {

TEST(RejectionLoop, OutlastsItsCounters) {
  constexpr std::uint32_t limit = 5000;
  SecretBytes memory(rejection_scratch(1, limit) + Arena::slack);
  Arena arena(memory);
  HostExec x(arena);
  std::uint32_t rounds = 0;
  RejectionLoop(x, 1, limit, 1).run(x, nullptr, 1, [&](const Round& round) {
    ASSERT_EQ(round.pending_count, 1U);
    if (++rounds < 3000) {
      round.retry(Solo{}, 0);
    }
  });
  EXPECT_EQ(rounds, 3000U);
}

struct Rate {
  const char* set;
  double percent;  // of attempts, as an independent reference measured it
};

class Acceptance : public testing::TestWithParam<Rate> {};

// The tolerance is three standard errors, from the signatures and from keys that differ by a fifth.
TEST_P(Acceptance, HasTheRateOfAllFourBounds) {
  constexpr std::size_t keys = 100;
  constexpr std::size_t count = 800;
  const Algorithm& algorithm = *find_algorithm(GetParam().set);
  std::vector<SecretKey> table;
  std::vector<std::uint32_t> index;
  for (std::size_t i = 0; i < count; ++i) {
    index.push_back(static_cast<std::uint32_t>(i % keys));
    if (i < keys) {
      table.push_back(seeded_key(i, algorithm));
    }
  }
  const Bytes messages = seeded_bytes(32 * count, 1);
  Signed made(algorithm, count);
  std::vector<std::uint32_t> attempts(count);
  detail::Request request = detail::sign_request(
      algorithm, {{table, index}, Rows::fixed(messages, 32)}, made.rows, made.results);
  request.columns.attempts_out = {reinterpret_cast<std::uint8_t*>(attempts.data()),
                                  sizeof attempts[0]};
  detail::Dispatcher({Device::cpu, 1}).run(request);
  ASSERT_EQ(statuses(made.results), std::vector(count, Status::ok));

  const double percent = 100.0 * count / std::accumulate(attempts.begin(), attempts.end(), 0.0);
  const double error = std::sqrt((1 - GetParam().percent / 100) / count + 0.04 / keys);
  EXPECT_NEAR(percent / GetParam().percent, 1, 3 * error);
  std::printf("%s accepts %.2f%% of its attempts\n", GetParam().set, percent);
}

INSTANTIATE_TEST_SUITE_P(
    NtruMls, Acceptance,
    testing::Values(Rate{"ntru-mls-401-q18", 37.4}, Rate{"ntru-mls-439-q19", 54.5},
                    Rate{"ntru-mls-593-q19", 39.7}, Rate{"ntru-mls-743-q20", 49.9},
                    Rate{"ntru-mls-401-q15", 0.73}, Rate{"ntru-mls-443-q16", 3.80},
                    Rate{"ntru-mls-563-q16", 1.37}, Rate{"ntru-mls-743-q17", 2.64},
                    Rate{"ntru-mls-907-q17", 0.96}));

// Each of 2n coefficients stays within K with a chance of (2K + 1) / (2k + 1), and some attempts
// are void.
INSTANTIATE_TEST_SUITE_P(Glp, Acceptance,
                         testing::Values(Rate{"glp-512-p23", 13.5}, Rate{"glp-1024-p30", 13.5}));

TEST(NtruMls, SignsAlikeEveryTimeAndRefusesOtherEncodings) {
  const Algorithm& algorithm =
      *find_algorithm("ntru-mls-401-q18");  // both encodings have spare bits
  const SecretKey key = seeded_key(1, algorithm);
  const Bytes message = seeded_bytes(2000, 2);
  Engine engine({Device::cpu, 1});
  Signed made(algorithm, 2);
  engine.sign(algorithm, {{.table = {&key, 1}}, Ragged{message, message}.rows()}, made.rows,
              made.results);
  ASSERT_TRUE(std::ranges::equal(made[0], made[1]));

  Bytes spare(made[0].begin(), made[0].end());
  spare.back() |= 0x80;
  const Bytes too_large(algorithm.signature_size, 0xff);
  std::vector<Result> results(4);
  engine.verify(algorithm,
                {{.table = {&key.public_key(), 1}},
                 Ragged{message, message, message, message}.rows(),
                 Ragged{made[0], spare, made[0].subspan(1), too_large}.rows()},
                results);
  EXPECT_EQ(statuses(results),
            (std::vector{Status::ok, Status::invalid, Status::invalid, Status::invalid}));

  Bytes open(key.public_key().bytes().begin(), key.public_key().bytes().end());
  open.back() |= 0x80;
  EXPECT_THROW(PublicKey(algorithm, open), Error);
  engine.verify(algorithm, {{.one_time = Rows::one(open)}, Rows::one({}), Rows::one(made[0])},
                {results.data(), 1});
  EXPECT_EQ(results[0].status, Status::bad_key);
}

TEST(Glp, HigherOrderBitsAreTheQuotientOfTheSpecification) {
  for (const glp::Set& set : glp::sets) {
    const glp::Params& p = set.params;
    const auto check = [&](std::int64_t x) {
      const std::int64_t centered = (x + p.p + p.p / 2) % p.p - p.p / 2;
      return x < -p.p / 2 || x > p.p + p.p / 2 - 1 ||
             p.high(static_cast<std::int32_t>(x)) ==
                 (centered + p.bound + std::int64_t{p.top} * p.step) / p.step;
    };
    for (std::int64_t edge = -std::int64_t{p.top} * p.step + p.bound; edge < p.p / 2;
         edge += p.step) {
      ASSERT_TRUE(check(edge) && check(edge + 1) && check(edge + p.p) && check(edge + 1 + p.p))
          << set.name << " " << edge;
    }
    EXPECT_TRUE(check(-p.p / 2) && check(p.p / 2) && check(p.p / 2 + 1)) << set.name;
  }
}

TEST(Glp, ASignatureHasOneEncodingAndAKeyIsReduced) {
  const Algorithm& algorithm = *find_algorithm("glp-256-p23");
  const glp::Params& p = glp::sets[scheme_of(algorithm).set].params;
  const SecretKey key = seeded_key(1, algorithm);
  Engine engine({Device::cpu, 1});
  Signed made(algorithm, 1);
  engine.sign(algorithm, {{.table = {&key, 1}}, Rows::one({})}, made.rows, made.results);

  Ragged signatures{made[0], made[0].subspan(1), Bytes(algorithm.signature_size, 0xff)};
  for (int hint = 0; hint < p.n; ++hint) {
    for (int change = 1; change < 4; ++change) {
      Bytes other = made.rows;
      *(other.begin() + p.hints_offset() + hint / 4) ^=
          static_cast<std::uint8_t>(change << hint % 4 * 2);
      signatures.add(other);
    }
  }
  std::vector<Result> results(signatures.rows().size());
  const std::vector<std::uint64_t> empty_messages(results.size() + 1);
  engine.verify(
      algorithm,
      {{.table = {&key.public_key(), 1}}, Rows::ragged({}, empty_messages), signatures.rows()},
      results);
  std::vector expected(results.size(), Status::invalid);
  expected[0] = Status::ok;
  EXPECT_EQ(statuses(results), expected);

  Bytes open(key.public_key().bytes().begin(), key.public_key().bytes().end());
  open[0] = static_cast<std::uint8_t>(p.p);  // the first coefficient becomes p
  open[1] = static_cast<std::uint8_t>(p.p >> 8);
  open[2] = static_cast<std::uint8_t>((open[2] & 0x80) | p.p >> 16);
  EXPECT_THROW(PublicKey(algorithm, open), Error);
  engine.verify(algorithm, {{.one_time = Rows::one(open)}, Rows::one({}), Rows::one(made[0])},
                {results.data(), 1});
  EXPECT_EQ(results[0].status, Status::bad_key);
}

}  // namespace
}  // namespace latcrypt::test
