// KT256: the RFC's vectors, and that every way to feed it gives the same digest.
#include <gtest/gtest.h>

#include <random>

#include "lab/checks/kt256_vectors.h"
#include "latcrypt/file_hash.h"

namespace latcrypt {
namespace {

std::vector<std::uint8_t> random_message(std::mt19937& random, std::size_t size) {
  std::vector<std::uint8_t> bytes(size);
  std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random()); });
  return bytes;
}

FileDigest portable_kt256(ByteView message) {
  Kt256 stream(CpuTarget::portable);
  stream.update(message);
  return stream.finish();
}

TEST(Kt256, GivesTheDigestsOfRfc9861) {
  for (const CpuTarget target : cpu_targets()) {
    EXPECT_EQ(checks::fault_in_kt256(target), "") << name_of(target);
  }
}

TEST(Kt256, LanesOfUnequalLengthAgreeWithOneStream) {
  std::mt19937 random(1);
  const auto bytes = random_message(random, 10 * Kt256::chunk_size);
  std::vector<ByteView> messages;
  for (const std::size_t chunks : {0U, 1U, 2U, 9U}) {
    for (const std::size_t rest :
         {0U, 1U, 134U, 135U, 136U, 137U, 271U, 272U, 8159U, 8160U, 8190U, 8191U}) {
      messages.push_back(ByteView(bytes).last(chunks * Kt256::chunk_size + rest));
    }
  }
  std::ranges::shuffle(messages, random);
  for (const CpuTarget target : cpu_targets()) {
    std::vector<FileDigest> digests(messages.size());
    Kt256::hash(messages, digests, target);
    for (std::size_t i = 0; i < messages.size(); ++i) {
      EXPECT_EQ(digests[i], portable_kt256(messages[i]))
          << name_of(target) << ' ' << messages[i].size();
    }
  }
}

TEST(Kt256, PiecesAndChainingValuesAgreeWithTheWhole) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 40; ++trial) {
    const auto message = random_message(random, 3 * Kt256::chunk_size + random() % 200'000);
    const FileDigest wanted = portable_kt256(message);
    Kt256 pieces;
    for (ByteView rest = message; !rest.empty();) {
      const std::size_t size =
          std::min<std::size_t>(rest.size(), random() % (trial % 2 == 0 ? 300 : 90'000));
      pieces.update(rest.first(size));
      rest = rest.subspan(size);
    }
    EXPECT_EQ(pieces.finish(), wanted);

    const std::size_t head = (1 + random() % 2) * Kt256::chunk_size;
    std::vector<FileDigest> values(random() % ((message.size() - head) / Kt256::chunk_size + 1));
    const ByteView middle = ByteView(message).subspan(head, values.size() * Kt256::chunk_size);
    Kt256::chaining_values(middle, values);
    Kt256 parts;
    EXPECT_THROW(parts.add_chaining_values(values), Error);
    parts.update(ByteView(message).first(head));
    parts.add_chaining_values(values);
    parts.update(ByteView(message).subspan(head + middle.size()));
    EXPECT_EQ(parts.finish(), wanted);
  }
}

}  // namespace
}  // namespace latcrypt
