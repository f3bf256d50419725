// Our Keccak against libcrypto's, on every CPU target.
#include "core/primitives/sponge.h"

#include <gtest/gtest.h>
#include <openssl/evp.h>

#include "tests/core/fixtures.h"

namespace latcrypt::test {
namespace {

Bytes libcrypto_shake256(ByteView message, std::size_t size) {
  Bytes out(size);
  EVP_MD_CTX* context = EVP_MD_CTX_new();
  EXPECT_TRUE(EVP_DigestInit(context, EVP_shake256()) == 1 &&
              EVP_DigestUpdate(context, message.data(), message.size()) == 1 &&
              EVP_DigestFinalXOF(context, out.data(), size) == 1);
  EVP_MD_CTX_free(context);
  return out;
}

TEST(Sponge, GivesTheSameBytesWhereverInputAndOutputAreCut) {
  for (const CpuTarget target : cpu_targets()) {
    for (std::size_t size = 0; size < 600; ++size) {
      const Bytes message = seeded_bytes(size, size);
      Sponge sponge = Sponge::shake(256, target);
      sponge.absorb(ByteView(message).first(size / 3));
      sponge.absorb(ByteView(message).subspan(size / 3));
      Bytes out(300);
      sponge.squeeze(std::span(out).first(size / 2));
      sponge.squeeze(std::span(out).subspan(size / 2));
      ASSERT_EQ(out, libcrypto_shake256(message, out.size())) << name_of(target) << " " << size;
    }
  }
}

TEST(Sponge, LanesTakeMessagesOfUnequalLength) {
  for (const CpuTarget target : cpu_targets()) {
    for (const std::size_t count : {0U, 1U, 2U, 7U, 8U, 9U, 40U}) {
      std::vector<Sponge> sponges(count, Sponge::shake(256, target));
      std::vector<Bytes> messages(count);
      std::vector<Sponge*> pointers(count);
      for (std::size_t round = 0; round < 3; ++round) {
        std::vector<Bytes> pieces;
        for (std::size_t i = 0; i < count; ++i) {  // a quarter of them end on a block boundary
          pointers[i] = &sponges[i];
          pieces.push_back(seeded_bytes((i + round) % 9 * (i % 4 == 0 ? 136 : 101), i + round));
          messages[i].insert(messages[i].end(), pieces[i].begin(), pieces[i].end());
        }
        Sponge::absorb(pointers, std::vector<ByteView>(pieces.begin(), pieces.end()));
      }
      Sponge::start_output(std::span(pointers).first(count - count / 8));
      for (std::size_t i = 0; i < count; ++i) {
        Bytes out(200);
        sponges[i].squeeze(out);
        ASSERT_EQ(out, libcrypto_shake256(messages[i], 200)) << name_of(target) << " " << i;
      }
    }
  }
}

}  // namespace
}  // namespace latcrypt::test
