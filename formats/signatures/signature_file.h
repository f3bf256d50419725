// Signature files: latcrypt's own in PEM or JSON, CMS, and raw.
#pragma once

#include <optional>
#include <string>

#include "formats/container.h"
#include "formats/encoding/json.h"
#include "formats/keys/key.h"
#include "formats/signatures/cms.h"

namespace latcrypt::formats {

inline constexpr std::uint64_t format_version = 1;  // of signatures

// Who signed, and how: what a signature file and a manifest both say.
struct SignedBy {
  const Algorithm* algorithm = nullptr;
  Fingerprint key{};
  Prehash prehash = Prehash::none;
};

struct SignatureFile {
  Encoding encoding = Encoding::raw;
  std::optional<SignedBy> signed_by{};  // nothing for a raw signature
  Bytes signature{};
  std::optional<cms::SignedData> cms{};  // in place of both
  bool wrapped = false;
  std::string foreign{};  // what a raw one is, if it has the look of another kind
};

// Bytes in no other form are a raw signature.
SignatureFile read_signature(const Container& container);
inline SignatureFile read_signature(ByteView file) {
  return read_signature(open_container(file, Content::signature));
}

std::string write_signature(const SignedBy& signed_by, ByteView signature, Encoding encoding);

// The members algorithm, key and prehash; and the same after this format, at version 1.
SignedBy read_signer(const Json& object);
SignedBy read_signed_by(const Json& object, std::string_view format);

}  // namespace latcrypt::formats
