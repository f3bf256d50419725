// The four types of stanza: the key that each derives, and the file key sealed under it.
#pragma once

#include "formats/age/header.h"
#include "formats/age/hpke.h"
#include "formats/age/keys.h"
#include "formats/encoding/sha256.h"

namespace latcrypt::formats::age {

inline constexpr std::string_view x25519_type = "X25519";
inline constexpr std::string_view scrypt_type = "scrypt";
inline constexpr std::size_t scrypt_salt_size = 16;

// The stanzas for one public key: age's own for the hybrid, and latcrypt/NAME for other KEMs.
class KemStanza {
 public:
  KemStanza(std::string_view algorithm, ByteView public_key);

  [[nodiscard]] const std::string& type() const { return type_; }
  [[nodiscard]] SealingKey key(ByteView shared_secret, ByteView ciphertext) const;

 private:
  bool hybrid_;
  std::string type_;
  std::string info_;
  Sha256Digest public_key_hash_;
};

// `scalar` times `point` is the shared secret. Nothing if that is zero.
std::optional<SealingKey> x25519_key(const Secret<32>& scalar, ByteView point, ByteView share,
                                     const X25519Point& recipient);

// Waits while other threads' calls hold too much memory. Throws LimitError if it gets none.
SealingKey scrypt_key(ByteView passphrase, ByteView salt, unsigned log2_cost);

Bytes seal_file_key(const SealingKey& sealing, const FileKey& file_key);
// Nothing if the stanza is someone else's.
std::optional<FileKey> open_file_key(const SealingKey& sealing, const Stanza& stanza);

// These check a stanza of a type that we know, and throw FormatError if it is malformed.
Bytes read_share(const Stanza& stanza, std::size_t size);
struct ScryptArguments {
  Bytes salt;
  unsigned log2_cost;
};
ScryptArguments read_scrypt_arguments(const Stanza& stanza);

// For a stanza whose share gives a shared secret of zero.
FormatError low_order_share();

// Whether the file is under a passphrase. Throws FormatError if it has other stanzas as well, or if
// that one is malformed or too costly.
bool needs_passphrase(const Header& header);
// For such a file. Nothing if the passphrase is wrong. Throws FormatError if it is right, but the
// header is not authentic.
std::optional<FileKey> open_with_passphrase(const Header& header, ByteView passphrase);

}  // namespace latcrypt::formats::age
