// What a certificate's own key is, and whether it is well formed, at a cost that suits every leaf.
#pragma once

#include <optional>
#include <string>

#include "formats/bytes.h"

namespace latcrypt::formats::x509 {

struct KeyFault {
  bool malformed;  // otherwise it is in a form that certificates must not have
  std::string reason;
};

// Takes a SubjectPublicKeyInfo that read_certificate has passed. A key of an algorithm or a curve
// that we do not know has no fault, and neither has one that is merely short.
std::optional<KeyFault> check_key(ByteView spki);

struct KeySummary {
  std::string algorithm;  // a name, or else an OID
  // Of a modulus, a prime or a curve, and for any other key of its encoding. 0 if it is unknown.
  std::size_t bits = 0;
  bool quantum_safe = false;
};

// Likewise.
KeySummary summarize_key(ByteView spki);

}  // namespace latcrypt::formats::x509
