// Keys and ciphertexts cross between latcrypt and libntru 0.5, for the 12 standard sets.
#include <gtest/gtest.h>

#define NTRU_AVOID_HAMMING_WT_PATENT  // Debian's build has no product form, and smaller structures
#include <libntru/ntru.h>

#include "tests/core/fixtures.h"

namespace latcrypt::test {
namespace {

class Libntru : public testing::TestWithParam<const NtruEncParams*> {
 protected:
  void SetUp() override { ASSERT_EQ(ntru_rand_init(&random_, &generator_), NTRU_SUCCESS); }
  void TearDown() override { ntru_rand_release(&random_); }

  void exchange(const SecretKey& ours, NtruEncKeyPair& theirs) {
    ASSERT_EQ(ntru_max_msg_len(GetParam()), algorithm_.message_size);
    for (std::size_t size = 0; size <= algorithm_.message_size; ++size) {
      Bytes message = seeded_bytes(size, size);
      Bytes ciphertext(algorithm_.ciphertext_size + slack);
      const std::span row = std::span(ciphertext).first(algorithm_.ciphertext_size);
      Bytes back(algorithm_.message_size);
      Result result;
      engine_.encrypt(algorithm_, {.table = {&ours.public_key(), 1}}, Rows::one(message), row,
                      {&result, 1});
      std::uint16_t length = 0;
      ASSERT_EQ(ntru_decrypt(ciphertext.data(), &theirs, GetParam(), back.data(), &length),
                NTRU_SUCCESS);
      ASSERT_EQ(Bytes(back.begin(), back.begin() + length), message);

      ASSERT_EQ(ntru_encrypt(message.data(), static_cast<std::uint16_t>(size), &theirs.pub,
                             GetParam(), &random_, ciphertext.data()),
                NTRU_SUCCESS);
      engine_.decrypt(algorithm_, {.table = {&ours, 1}}, Rows::one(row), back, {&result, 1});
      ASSERT_EQ(result.status, Status::ok);
      ASSERT_EQ(Bytes(back.begin(), back.begin() + result.size), message);
    }
  }

  static constexpr std::size_t slack = 16;  // libntru moves whole words
  const Algorithm& algorithm_ = *find_algorithm(GetParam()->name);
  Engine engine_{{Device::cpu, 1}};
  NtruRandGen generator_ = NTRU_RNG_DEFAULT;
  NtruRandContext random_{};
};

TEST_P(Libntru, EachDecryptsTheOthersMessagesUnderOurKey) {
  const SecretKey ours = seeded_key(1, algorithm_);
  Bytes stored(ours.bytes().begin(), ours.bytes().end());
  stored.resize(stored.size() + slack);
  NtruEncKeyPair theirs{};
  ntru_import_priv(stored.data(), &theirs.priv);
  ntru_import_pub(&stored[ntru_priv_len(GetParam())], &theirs.pub);
  exchange(ours, theirs);
}

TEST_P(Libntru, EachDecryptsTheOthersMessagesUnderItsKey) {
  NtruEncKeyPair theirs{};
  ASSERT_EQ(ntru_gen_key_pair(GetParam(), &theirs, &random_), NTRU_SUCCESS);
  Bytes stored(algorithm_.secret_key_size + slack);
  const std::uint16_t private_size = ntru_export_priv(&theirs.priv, stored.data());
  ntru_export_pub(&theirs.pub, &stored[private_size]);
  exchange({algorithm_, ByteView(stored).first(algorithm_.secret_key_size)}, theirs);
}

INSTANTIATE_TEST_SUITE_P(StandardSets, Libntru,
                         testing::Values(&EES401EP1, &EES541EP1, &EES659EP1, &EES449EP1, &EES613EP1,
                                         &EES761EP1, &EES677EP1, &EES887EP1, &EES1087EP1,
                                         &EES1087EP2, &EES1171EP1, &EES1499EP1));

}  // namespace
}  // namespace latcrypt::test
