// PKCS#8 under a passphrase: PBES2 (RFC 8018) with PBKDF2 or scrypt (RFC 7914). libcrypto does the
// work. We read the parameters only to describe them, and to refuse a weak scheme or a costly one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "formats/encoding/der.h"

namespace latcrypt::formats {

// EncryptedPrivateKeyInfo (RFC 5958, section 3), as a view of the caller's bytes.
class EncryptedKey {
 public:
  // Checks the limits, so that a key which would take too long is refused before any prompt.
  explicit EncryptedKey(ByteView der);

  // "pbkdf2-hmac-sha256, 600000 iterations, aes-256-cbc"
  [[nodiscard]] std::string description() const;
  // The plain PKCS#8, under any of the passphrase's spellings. Throws FormatError for a wrong
  // passphrase.
  [[nodiscard]] SecretBytes decrypt(ByteView passphrase) const;

 private:
  [[nodiscard]] std::optional<SecretBytes> decrypt_exactly(ByteView passphrase) const;
  void read_pbkdf2(der::Reader parameters);
  void read_scrypt(der::Reader parameters);
  void read_key_length(der::Reader& parameters) const;

  int cipher_ = 0;          // libcrypto's number for it
  int hmac_ = 0;            // the same, or 0 for scrypt
  std::uint64_t cost_ = 0;  // PBKDF2's iterations, or scrypt's N
  std::uint64_t block_size_ = 0;
  std::uint64_t parallelism_ = 0;
  ByteView scheme_;  // the whole AlgorithmIdentifier
  ByteView salt_;
  ByteView iv_;
  ByteView ciphertext_;
};

// With PBKDF2-HMAC-SHA256, 600,000 iterations and AES-256-CBC.
SecretBytes encrypt_key(ByteView pkcs8, ByteView passphrase);

}  // namespace latcrypt::formats
