// A key as a file holds it, and the encodings of one: SPKI, PKCS#8 and JWK.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "formats/algorithm_table.h"

namespace latcrypt::formats {

// A checked key, as the readers return it.
struct Key {
  PublicKey public_key;
  std::optional<SecretKey> secret_key{};
  Prehash only_prehash = Prehash::none;  // set by a HashML-DSA OID
  std::string_view form{};               // of the secret key: "seed", "expanded" and so on
};

// What the writers take, so that a fresh key can be written without being expanded again.
struct KeyView {
  KeyAlgorithm identifier;
  ByteView public_key;
  ByteView secret_key{};  // as SecretKey::bytes gives it; empty to write the public key alone
  bool for_bouncy_castle = false;

  [[nodiscard]] KeyView public_part() const { return {identifier, public_key}; }
};

KeyView view_of(const Key& key);

// SubjectPublicKeyInfo (RFC 5280, section 4.1).
Key read_spki(ByteView der);
SecretBytes write_spki(const KeyView& key);

// OneAsymmetricKey (RFC 5958). Both versions are read, and the first is written.
Key read_pkcs8(ByteView der);
SecretBytes write_pkcs8(const KeyView& key);

// The key type AKP (RFC 9964).
Key read_jwk(std::string_view text);
SecretText write_jwk(const KeyView& key);

// SHA-256 of the SPKI under the algorithm's main OID, so one key has one fingerprint.
using Fingerprint = std::array<std::uint8_t, 32>;
Fingerprint fingerprint(const Algorithm& algorithm, ByteView public_key);
inline Fingerprint fingerprint(const PublicKey& key) {
  return fingerprint(key.algorithm(), key.bytes());
}

}  // namespace latcrypt::formats
