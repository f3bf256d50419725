// HPKE (RFC 9180) in base mode, for the one suite that age uses: MLKEM768-X25519, HKDF-SHA256 and
// ChaCha20-Poly1305. The KEM itself is the engine's.
#pragma once

#include "formats/age/crypto.h"

namespace latcrypt::formats::age {

// What seals one message.
struct SealingKey {
  SymmetricKey key;
  Aead::Nonce nonce{};
};

// KeySchedule, section 5.1. The part that depends only on `info` is computed once.
class HpkeSchedule {
 public:
  explicit HpkeSchedule(ByteView info);

  // The key and base_nonce.
  [[nodiscard]] SealingKey derive(ByteView shared_secret) const;

 private:
  Bytes key_info_;
  Bytes nonce_info_;
};

}  // namespace latcrypt::formats::age
