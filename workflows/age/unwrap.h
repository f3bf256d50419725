// Finds the keys of files from their headers, many at a time.
#pragma once

#include <exception>

#include "formats/age/stanza.h"

namespace latcrypt::workflows {

// The search for one file's key.
class Unwrapping {
 public:
  explicit Unwrapping(const formats::age::Header& header) : header_(&header) {}

  // Tries every identity on every file. The engine is called once for each identity of a KEM.
  static void run(Engine& engine, std::span<const formats::age::IdentityKey> identities,
                  std::span<Unwrapping* const> files);

  // Nothing unless an identity matched. Throws FormatError for a malformed stanza of its type, or a
  // header that is not authentic.
  [[nodiscard]] std::optional<formats::age::FileKey> file_key() const;

 private:
  using Stanza = formats::age::Stanza;

  [[nodiscard]] bool undecided() const { return !file_key_ && !fault_; }
  // The stanzas of a type, each with its share. A malformed one ends the search.
  std::vector<std::pair<const Stanza*, formats::Bytes>> candidates(std::string_view type,
                                                                   std::size_t size);
  // Without `sealing`, the share was one that must be refused.
  void try_stanza(const Stanza& stanza, const std::optional<formats::age::SealingKey>& sealing);
  static void try_kem(Engine& engine, const SecretKey& key, std::span<Unwrapping* const> files);
  void try_x25519(const formats::age::X25519Identity& identity);

  const formats::age::Header* header_;
  std::optional<formats::age::FileKey> file_key_;
  std::exception_ptr fault_;
};

}  // namespace latcrypt::workflows
