// Salsa20, SHA-1, SHA-256 and the oblivious moves against libraries and definitions.
#include <gtest/gtest.h>
#include <openssl/evp.h>
#include <sodium.h>

#include "core/primitives/salsa.h"
#include "core/primitives/sha32.h"
#include "core/primitives/shuffle.h"
#include "tests/core/fixtures.h"

namespace latcrypt::test {
namespace {

TEST(Salsa, AgreesWithLibsodium) {
  const Bytes key = seeded_bytes(32, 1);
  const Bytes nonce{0x45, 0x23, 0x01, 0, 0, 0, 0, 0};
  Bytes stream(11 * 64);
  crypto_stream_salsa20(stream.data(), stream.size(), nonce.data(), key.data());
  std::uint32_t blocks[salsa::block_words][8];
  salsa::blocks(blocks, key.data(), 0x012345, 3);
  for (int lane = 0; lane < 8; ++lane) {
    for (int i = 0; i < salsa::block_words; ++i) {
      ASSERT_EQ(blocks[i][lane], load_word<std::uint32_t>(stream.data() + 64 * (3 + lane) + 4 * i));
    }
  }
}

TEST(Sha32, AgreesWithLibcryptoAtEveryHiddenLength) {
  constexpr int longest = 200;
  for (const auto& [function, peer] :
       {std::pair{sha32::Function::sha1, EVP_sha1()}, {sha32::Function::sha256, EVP_sha256()}}) {
    for (std::size_t size = 0; size <= longest; ++size) {
      for (const Bytes& counter : {Bytes{}, Bytes{77, 0}, Bytes{0, 77}}) {
        Bytes message = seeded_bytes(size, size);
        Bytes padded = message;
        padded.resize(sha32::Pending::room(longest));
        sha32::Pending pending{};
        pending.start(function, padded.data(), static_cast<std::int32_t>(size), 0, longest,
                      static_cast<int>(counter.size()));
        Bytes digest(32);
        pending.finish<std::uint32_t>(function, counter.empty() ? 0 : 77,
                                      !counter.empty() && counter[0] == 0, digest.data());
        Bytes expected(32);
        message.insert(message.end(), counter.begin(), counter.end());
        EVP_Digest(message.data(), message.size(), expected.data(), nullptr, peer, nullptr);
        ASSERT_EQ(digest, expected) << size;
      }
    }
  }
}

TEST(Shuffle, CompactsAndShiftsAsPlainCodeDoes) {
  constexpr int n = 96;
  std::mt19937 random(1);
  for (unsigned dropped = 0; dropped <= n; ++dropped) {
    Share<Solo, n> values;
    std::vector<std::int32_t> expected(dropped);
    for (std::int32_t& value : values.slots) {
      value = random() % n < dropped ? -1 : static_cast<std::int32_t>(random() & 0xffff);
      if (value >= 0) {
        expected.push_back(value);
      }
    }
    EXPECT_EQ(compact(Solo{}, values), expected.size() - dropped);
    shift_up(Solo{}, values, static_cast<std::int32_t>(dropped), n);
    expected.resize(n);
    EXPECT_TRUE(std::ranges::equal(values.slots, expected)) << dropped;
  }
}

}  // namespace
}  // namespace latcrypt::test
