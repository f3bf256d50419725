// The ranges that LC_BOUND states: the sanitizer build checks them, and no input may break them.
#include "core/primitives/bound.h"

#include <gtest/gtest.h>

#include "core/batch/dispatcher.h"
#include "core/schemes/mldsa/rounding.h"
#include "tests/core/fixtures.h"

namespace latcrypt::test {
namespace {

static_assert(mldsa::Rq::canonical(-mldsa::q) == 0, "a bound may stand in a constant expression");

#if defined(LATCRYPT_SANITIZERS)
TEST(BoundDeathTest, AValueJustOutsideItsRangeAbortsAndSaysWhere) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EQ(mldsa::Rq::canonical(2 * mldsa::q - 1), mldsa::q - 1);
  EXPECT_DEATH(mldsa::Rq::canonical(2 * mldsa::q), "field.h:[0-9]+: broken bound: .*x, -q, 2");
  EXPECT_DEATH(mldsa::power2round(-1), "rounding.h:[0-9]+: broken bound");
}
#else
TEST(Bound, IsNotEvaluatedOutsideTheSanitizerBuild) {
  int evaluations = 0;
  LC_BOUND(++evaluations < 0);
  EXPECT_EQ(evaluations, 0);
}
#endif

constexpr std::size_t bad_items = 10;

// Rows that no honest party makes: one too short, and one each of clear, set and random bits. The
// others are the real one with a stretch of such bits, which gets past the checks of its header.
Ragged spoiled(ByteView real) {
  const std::size_t size = real.size();
  const Bytes fillers[] = {Bytes(size, 0xff), seeded_bytes(size, 1)};
  Ragged rows{Bytes(1), Bytes(size), fillers[0], fillers[1]};
  for (std::size_t part = 0; part < 6; ++part) {
    Bytes row(real.begin(), real.end());
    std::copy_n(fillers[part % 2].begin(), size / 7, row.data() + 1 + part * (size / 6));
    rows.add(row);
  }
  return rows;
}

// Every operation that takes spoiled keys, signatures or ciphertexts. Returns all the statuses.
std::vector<Status> use_spoiled(const SecretKey& key, CpuTarget target) {
  const Algorithm& algorithm = key.algorithm();
  const bool signs = algorithm.kind == "signature";
  const bool is_kem = algorithm.kind == "kem";
  const std::size_t width = algorithm.signature_size + algorithm.ciphertext_size;
  const Bytes text = seeded_bytes(8 * bad_items, 2);
  const Rows messages = Rows::fixed(text, 8);
  Bytes made(bad_items * width);
  Bytes opened(bad_items * (algorithm.shared_secret_size + algorithm.message_size));
  std::vector<Result> results(bad_items);
  std::vector<Status> all;
  detail::Dispatcher dispatcher({Device::cpu, 1}, {.target = target});
  const auto run = [&](detail::Request request) {
    request.set_batch_seed(ByteView(text).first<batch_seed_size>());
    dispatcher.run(request);
    std::ranges::copy(statuses(results), std::back_inserter(all));
  };
  const auto make = [&](const Keys<SecretKey>& secret, const Keys<PublicKey>& open) {
    run(signs    ? detail::sign_request(algorithm, {secret, messages}, made, results)
        : is_kem ? detail::encapsulate_request(algorithm, open, made, opened, results)
                 : detail::encrypt_request(algorithm, open, messages, made, results));
  };
  const auto take = [&](const Keys<SecretKey>& secret, const Keys<PublicKey>& open, Rows rows) {
    run(signs    ? detail::verify_request(algorithm, {open, messages, rows}, results)
        : is_kem ? detail::decapsulate_request(algorithm, secret, rows, opened, results)
                 : detail::decrypt_request(algorithm, secret, rows, opened, results));
  };

  const Ragged secret_keys = spoiled(key.expanded());
  const Ragged public_keys = spoiled(key.public_key().bytes());
  make({.one_time = secret_keys.rows()}, {.one_time = public_keys.rows()});
  make({.table = {&key, 1}}, {.table = {&key.public_key(), 1}});
  const Ragged bad = spoiled(ByteView(made).first(signs ? results[0].size : width));
  take({.table = {&key, 1}}, {.table = {&key.public_key(), 1}}, bad.rows());
  for (const Rows& rows : {Rows::fixed(made, width), bad.rows()}) {
    take({.one_time = secret_keys.rows()}, {.one_time = public_keys.rows()}, rows);
  }
  return all;
}

// Only the sanitizer build can see a broken bound. Any build sees if the back ends then disagree.
TEST(Bound, HoldsForSpoiledKeysSignaturesAndCiphertexts) {
  for (const Algorithm* algorithm : seeded_algorithms()) {
    if (is_slow(*algorithm) || has_a_stand_in(*algorithm)) {
      continue;
    }
    const SecretKey key = seeded_key(1, *algorithm);
    const std::vector<Status> portable = use_spoiled(key, CpuTarget::portable);
    EXPECT_EQ(portable.front(), Status::bad_key) << algorithm->name;
    EXPECT_EQ(use_spoiled(key, best_cpu_target()), portable) << algorithm->name;
  }
}

}  // namespace
}  // namespace latcrypt::test
