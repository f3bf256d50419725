// The classical half of a composite key, which libcrypto computes with.
#pragma once

#include <memory>

#include "latcrypt/composite.h"
#include "latcrypt/secret.h"

struct evp_pkey_st;
struct evp_md_ctx_st;

namespace latcrypt::composite {

// Of its encodings, at most.
struct HalfSizes {
  explicit HalfSizes(const ClassicalHalf& half);

  std::size_t public_key;
  std::size_t secret_key;
  std::size_t signature;
};

// Public keys are an RSAPublicKey, an uncompressed point or EdDSA's bytes. Secret ones are an
// RSAPrivateKey, an ECPrivateKey that names its curve, or EdDSA's seed.
class HalfKey {
 public:
  // Each gives an empty key if it fails. Zeros may follow a secret key.
  static HalfKey generate(const ClassicalHalf& half);
  static HalfKey from_public(const ClassicalHalf& half, ByteView encoded);
  static HalfKey from_secret(const ClassicalHalf& half, ByteView encoded);

  explicit operator bool() const { return key_ != nullptr; }

  // The three are empty if libcrypto fails.
  [[nodiscard]] SecretBytes public_key() const;
  [[nodiscard]] SecretBytes secret_key() const;
  [[nodiscard]] std::vector<std::uint8_t> sign(ByteView message) const;
  [[nodiscard]] bool verify(ByteView message, ByteView signature) const;

 private:
  // Owns `key`, and drops it unless it has the half's size or curve.
  HalfKey(const ClassicalHalf& half, evp_pkey_st* key);

  [[nodiscard]] std::shared_ptr<evp_md_ctx_st> begin(bool signing) const;

  const ClassicalHalf* half_;
  std::shared_ptr<evp_pkey_st> key_;
};

}  // namespace latcrypt::composite
