// Detached CMS SignedData (RFC 5652, section 5) with ML-DSA (RFC 9882).
#pragma once

#include "formats/bytes.h"

namespace latcrypt::formats::cms {

struct SignerInfo {
  const Algorithm* algorithm = nullptr;
  Bytes identifier{};  // of its certificate, in DER
  Bytes signature{};
  // What was signed in place of the content, and what that says of it. All empty if the content
  // was.
  Bytes attributes{};
  const char* hash = nullptr;  // libcrypto's name
  Bytes digest{};
};

struct SignedData {
  std::vector<SignerInfo> signers;  // at least one
  bool has_others = false;          // whose algorithms we do not take
};

// The certificates in it are not looked at. Throws FormatError.
SignedData read(ByteView ber);

// Writes for one signer.
class Writer {
 public:
  static constexpr const char* hash = "SHA512";

  // `own` is the signer's among the certificates, which have been read once already.
  Writer(const Algorithm& algorithm, std::span<const Bytes> certificates, ByteView own);

  [[nodiscard]] ByteView identifier() const { return identifier_; }
  // What is to be signed for content with this digest.
  [[nodiscard]] Bytes attributes(ByteView digest) const;
  [[nodiscard]] std::string write(ByteView attributes, ByteView signature) const;

 private:
  std::string_view oid_;
  Bytes identifier_;
  Bytes certificates_;
};

}  // namespace latcrypt::formats::cms
