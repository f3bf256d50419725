// SHA-3 and SHAKE as NIST tests them (SHA3VS, and the ACVP specification).
#pragma once

#include "lab/checks/replay.h"

namespace latcrypt::checks {

// As FIPS 202 has it: what is left of a last byte is in its low bits, and the others are 0.
struct BitString {
  Bytes bytes;
  std::uint64_t length;
};

struct HashFunction {
  bool shake;
  int bits;  // the number in its name

  // Ignores case, '-' and '_'.
  static std::optional<HashFunction> named(std::string_view name);
  bool operator==(const HashFunction&) const = default;

  // Whole bytes are hashed both on the host and by the back end.
  [[nodiscard]] BitString digest(Replay& replay, const BitString& message,
                                 std::uint64_t length) const;
  // Of `size` bytes that repeat the content, in constant memory.
  [[nodiscard]] Bytes digest_of_repeated(ByteView content, std::uint64_t size) const;
};

// A chain of hashes, each of the one before.
class MonteCarlo {
 public:
  static constexpr std::size_t checkpoints = 100;

  // SHA-3's messages have the seed's size if it is `alternate`. SHAKE's outputs have from `least`
  // to `most` bytes, at least 2.
  MonteCarlo(HashFunction function, ByteView seed, bool alternate, std::size_t least,
             std::size_t most);

  // The digest after a thousand more.
  const Bytes& next();

 private:
  HashFunction function_;
  Bytes digest_;
  std::size_t message_size_;  // 0 for whatever the last digest has
  std::size_t least_;
  std::size_t most_;
  std::size_t size_;
};

}  // namespace latcrypt::checks
