#include "workflows/age/kem.h"

#include <sodium.h>

#include <algorithm>

namespace latcrypt::workflows {

SharedSecrets encapsulate(Engine& engine, const Algorithm& algorithm, const Keys<PublicKey>& keys,
                          std::span<std::uint8_t> ciphertexts) {
  SharedSecrets secrets(ciphertexts.size() / algorithm.ciphertext_size);
  if (algorithm.kind == "kem") {
    engine.encapsulate(algorithm, keys, ciphertexts, secrets.bytes, secrets.results);
  } else {
    randombytes_buf(secrets.bytes.data(), secrets.bytes.size());
    engine.encrypt(algorithm, keys, Rows::fixed(secrets.bytes, SharedSecrets::size), ciphertexts,
                   secrets.results);
  }
  return secrets;
}

SharedSecrets decapsulate(Engine& engine, const SecretKey& key, const Rows& ciphertexts) {
  const Algorithm& algorithm = key.algorithm();
  SharedSecrets secrets(ciphertexts.size());
  if (algorithm.kind == "kem") {
    engine.decapsulate(algorithm, {.table = {&key, 1}}, ciphertexts, secrets.bytes,
                       secrets.results);
    return secrets;
  }
  SecretBytes messages(ciphertexts.size() * algorithm.message_size);
  engine.decrypt(algorithm, {.table = {&key, 1}}, ciphertexts, messages, secrets.results);
  randombytes_buf(secrets.bytes.data(), secrets.bytes.size());
  for (std::size_t i = 0; i < ciphertexts.size(); ++i) {
    Result& result = secrets.results[i];
    if (result.status == Status::ok && result.size == SharedSecrets::size) {
      std::copy_n(&messages[i * algorithm.message_size], SharedSecrets::size,
                  &secrets.bytes[i * SharedSecrets::size]);
    } else if (result.status == Status::invalid) {
      result.status = Status::ok;
    }
  }
  return secrets;
}

}  // namespace latcrypt::workflows
