// The key encapsulation behind a stanza. An encryption scheme acts as a KEM: its shared secret is
// 32 random bytes, and its ciphertext is their encryption.
#pragma once

#include <vector>

#include "formats/bytes.h"

namespace latcrypt::workflows {

struct SharedSecrets {
  static constexpr std::size_t size = 32;

  explicit SharedSecrets(std::size_t count) : bytes(count * size), results(count) {}

  ByteView operator[](std::size_t i) const { return Rows::fixed(bytes, size)[i]; }

  SecretBytes bytes;
  std::vector<Result> results;
};

// One for each row of `ciphertexts`.
SharedSecrets encapsulate(Engine& engine, const Algorithm& algorithm, const Keys<PublicKey>& keys,
                          std::span<std::uint8_t> ciphertexts);

// A ciphertext that an encryption scheme refuses gives a random secret, so it is "not mine" just as
// it is for a KEM.
SharedSecrets decapsulate(Engine& engine, const SecretKey& key, const Rows& ciphertexts);

}  // namespace latcrypt::workflows
