// NTRUEncrypt's refusals, the margins of its samplers, and its unpadded core.
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "core/schemes/ntruencrypt/sves.h"
#include "tests/core/fixtures.h"
#include "tests/sim/fake_gpu.h"

namespace latcrypt::test {
namespace {

// The chance that some step is left after `draws` tries, if step i succeeds with chances[i].
double falls_short(const std::vector<double>& chances, int draws) {
  std::vector<double> at(chances.size());
  at[0] = 1;
  for (int draw = 0; draw < draws; ++draw) {
    for (std::size_t i = at.size(); i-- > 0;) {
      at[i] = at[i] * (1 - chances[i]) + (i > 0 ? at[i - 1] * chances[i - 1] : 0);
    }
  }
  return std::accumulate(at.begin(), at.end(), 0.0);
}

void add_positions(std::vector<double>& chances, int n, int bits, int weight) {
  const int range = 1 << bits;
  for (int taken = 0; taken < weight; ++taken) {
    chances.push_back(1.0 * (range - range % n) / range * (n - taken) / n);
  }
}

TEST(NtruEncrypt, FixedNumbersOfDrawsAlmostNeverFallShort) {
  const double negligible = std::ldexp(1, -128);
  for (const auto& [name, status, p] : ntruencrypt::sets) {
    std::vector<double> r;
    std::vector<double> key;
    for (int factor = 0; factor < 3; ++factor) {
      add_positions(r, p.n, p.c, 2 * p.r.d(factor));
      add_positions(key, p.n, 16, 2 * p.f.d(factor));
    }
    add_positions(key, p.n, 16, 2 * p.dg + 1);
    const std::vector mask(static_cast<std::size_t>(p.n + 4) / 5, 243.0 / 256);
    EXPECT_LT(falls_short(r, p.candidates), negligible) << name;
    EXPECT_LT(falls_short(key, p.key_candidates()), negligible) << name;
    EXPECT_LT(falls_short(mask, ntruencrypt::mask_bytes(ntruencrypt::capacity_of(p.n))), negligible)
        << name;
  }
}

class NtruEncryptSet : public testing::TestWithParam<const char*> {
 protected:
  [[nodiscard]] Bytes encrypt(ByteView message) {
    Bytes ciphertext(algorithm_.ciphertext_size);
    Result result;
    engine_.encrypt(algorithm_, {.table = {&key_.public_key(), 1}}, Rows::one(message), ciphertext,
                    {&result, 1});
    EXPECT_EQ(result.status, Status::ok);
    return ciphertext;
  }

  const Algorithm& algorithm_ = *find_algorithm(GetParam());
  const SecretKey key_ = seeded_key(1, algorithm_);
  Engine engine_{{Device::cpu, 1}};
};

TEST_P(NtruEncryptSet, EveryChangedBitAndLengthGetsTheSameAnswer) {
  const Bytes good = encrypt(seeded_bytes(algorithm_.message_size, 2));
  Bytes longer = good;
  longer.push_back(0);
  Ragged ciphertexts{{}, ByteView(good).first(good.size() - 1), longer, Bytes(good.size())};
  for (std::size_t bit = 0; bit < 8 * good.size(); ++bit) {
    Bytes other = good;
    other[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
    ciphertexts.add(other);
  }
  std::vector<Result> results(ciphertexts.rows().size());
  Bytes messages(results.size() * algorithm_.message_size, 0xee);
  engine_.decrypt(algorithm_, {.table = {&key_, 1}}, ciphertexts.rows(), messages, results);
  EXPECT_EQ(statuses(results), std::vector(results.size(), Status::invalid));
  EXPECT_TRUE(all_zero(messages));
  EXPECT_TRUE(std::ranges::all_of(results, [](Result result) { return result.size == 0; }));
}

TEST_P(NtruEncryptSet, IsRandomizedAndRefusesALongMessage) {
  EXPECT_NE(encrypt({}), encrypt({}));
  EXPECT_THROW((void)encrypt(Bytes(algorithm_.message_size + 1)), Error);
}

TEST_P(NtruEncryptSet, NoKeyWithAChangedBitLoads) {
  for (std::size_t bit = 0; bit < 8 * key_.bytes().size(); bit += bit < 2000 ? 1 : 7) {
    Bytes other(key_.bytes().begin(), key_.bytes().end());
    other[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
    EXPECT_THROW(SecretKey(algorithm_, other), Error) << bit;
  }
  const ByteView open = key_.public_key().bytes();
  for (const std::size_t byte : {std::size_t{1}, std::size_t{2}, open.size() - 1}) {
    Bytes other(open.begin(), open.end());
    other[byte] ^= 0x80;  // N, q, and a spare bit
    EXPECT_THROW(PublicKey(algorithm_, other), Error) << byte;
  }
}

TEST_P(NtruEncryptSet, TheUnpaddedCoreGivesBackItsBlockOnEveryBackEnd) {
  const Unpadded sizes = scheme_of(algorithm_).unpadded;
  const Bytes row = seeded_bytes(sizes.row_size, 3);
  sim::FakeGpu gpu(sim::Order::ascending);
  for (const Device device : {Device::cpu, Device::gpu}) {
    detail::Dispatcher dispatcher({device, 1}, gpu.tuning());
    Bytes ciphertext(algorithm_.ciphertext_size);
    Bytes block(sizes.message_size);
    Result result;
    dispatcher.run(detail::encrypt_request(algorithm_, {.table = {&key_.public_key(), 1}},
                                           Rows::one(row), ciphertext, {&result, 1}, true));
    dispatcher.run(detail::decrypt_request(algorithm_, {.table = {&key_, 1}}, Rows::one(ciphertext),
                                           block, {&result, 1}, true));
    EXPECT_TRUE(std::ranges::equal(block, ByteView(row).first(block.size())));
  }
}

INSTANTIATE_TEST_SUITE_P(BothForms, NtruEncryptSet, testing::Values("ees401ep1", "ees593ep1"));

}  // namespace
}  // namespace latcrypt::test
