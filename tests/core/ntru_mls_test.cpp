// NTRU-MLS's key stream, acceptance rates and refusals.
#include <gtest/gtest.h>
#include <sodium.h>

#include <cmath>
#include <cstdio>
#include <numeric>

#include "core/batch/dispatcher.h"
#include "core/primitives/salsa.h"
#include "core/schemes/host_exec.h"
#include "core/schemes/rejection.h"
#include "tests/core/fixtures.h"

namespace latcrypt::test {
namespace {

TEST(Salsa, AgreesWithLibsodium) {
  const Bytes key = seeded_bytes(32, 1);
  const Bytes nonce{0x45, 0x23, 0x01, 0, 0, 0, 0, 0};
  Bytes stream(5 * 64);
  crypto_stream_salsa20(stream.data(), stream.size(), nonce.data(), key.data());
  for (std::uint32_t counter = 0; counter < 5; ++counter) {
    std::uint32_t block[salsa::block_words];
    salsa::block(block, key.data(), 0x012345, counter);
    EXPECT_EQ(std::memcmp(block, stream.data() + 64 * counter, sizeof block), 0) << counter;
  }
}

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

}  // namespace
}  // namespace latcrypt::test
