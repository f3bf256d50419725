// Writes X.509 certificates for tests, sound or not.
#pragma once

#include <string>

#include "formats/keys/key.h"

namespace latcrypt::tools {

// A CA's name is its common name, and a leaf's is also its DNS name.
struct Draft {
  std::uint64_t serial = 1;
  std::string issuer;
  std::string subject;
  ByteView spki;
  bool is_ca = false;
  std::string permitted_domain{};  // of a CA; empty for no constraint
  std::string_view not_before = "200101000000Z";
  std::string_view not_after = "491231235959Z";
  std::string_view critical_oid{};  // of one more extension, whose value is NULL
};

SecretBytes identifier_of(const Algorithm& algorithm);

// `algorithm` is the signature's AlgorithmIdentifier.
SecretBytes write_signed_part(ByteView algorithm, const Draft& draft);
SecretBytes write_certificate(ByteView algorithm, ByteView signed_part, ByteView signature);

}  // namespace latcrypt::tools
