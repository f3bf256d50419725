// Finds the keys of files from their headers, many at a time.
#pragma once

#include <exception>

#include "formats/age/stanza.h"

namespace latcrypt::formats::age {

// Whether the file is under a passphrase. Throws FormatError if it has other stanzas as well, or if
// that one is malformed or too costly.
bool needs_passphrase(const Header& header);

// For such a file. Throws FormatError unless the passphrase is right and the header authentic.
FileKey unwrap_with_passphrase(const Header& header, ByteView passphrase);

// The search for one file's key.
class Unwrapping {
 public:
  explicit Unwrapping(const Header& header) : header_(&header) {}

  // Tries every identity on every file. The engine is called once for each identity of a KEM.
  static void run(Engine& engine, std::span<const Identity> identities,
                  std::span<Unwrapping* const> files);

  // Throws FormatError unless an identity matched and the header is authentic.
  [[nodiscard]] FileKey file_key() const;

 private:
  [[nodiscard]] bool undecided() const { return !file_key_ && !fault_; }
  // The stanzas of a type, each with its share. A malformed one ends the search.
  std::vector<std::pair<const Stanza*, Bytes>> candidates(std::string_view type, std::size_t size);
  // Without `sealing`, the share was one that must be refused.
  void attempt(const Stanza& stanza, const std::optional<SealingKey>& sealing);
  static void try_kem(Engine& engine, const SecretKey& key, std::span<Unwrapping* const> files);
  void try_x25519(const X25519Identity& identity);

  const Header* header_;
  std::optional<FileKey> file_key_;
  std::exception_ptr fault_;
};

// "latcrypt/saber, 2 mlkem768x25519": the types of the stanzas, for a message.
std::string describe_stanzas(const Header& header);

}  // namespace latcrypt::formats::age
