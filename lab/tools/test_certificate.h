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
  ByteView public_key;
  bool is_ca = false;
  std::string permitted_domain{};  // of a CA; empty for no constraint
  std::string_view not_before = "200101000000Z";
  std::string_view not_after = "491231235959Z";
  std::string_view critical_oid{};  // of one more extension, whose value is NULL
};

// The subject's key and the signature are both of `algorithm`.
SecretBytes write_signed_part(const Algorithm& algorithm, const Draft& draft);
SecretBytes write_certificate(const Algorithm& algorithm, ByteView signed_part, ByteView signature);

}  // namespace latcrypt::tools
