// Composite ML-DSA in certificates, where each half joins a batch of its own kind.
#pragma once

#include "formats/x509/algorithms.h"
#include "latcrypt/composite.h"

namespace latcrypt::formats::x509 {

struct Composite : Combination {
  // Null if the OID is another's.
  static const Composite* of_oid(std::string_view oid);

  // What both halves sign for `message`, with an empty context.
  [[nodiscard]] Bytes representative(ByteView message) const;

  [[nodiscard]] const Algorithm& lattice() const;
  [[nodiscard]] SignatureAlgorithm classical_signature() const;
  // The classical half of a key, as a SubjectPublicKeyInfo. Both throw FormatError.
  [[nodiscard]] Bytes classical_key(ByteView key) const;
  // How that half goes against the combination, as those of some implementations do, or empty.
  [[nodiscard]] std::string forbidden_form(ByteView key) const;
};

}  // namespace latcrypt::formats::x509
