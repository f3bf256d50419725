// Composite ML-DSA (draft-ietf-lamps-pq-composite-sigs-19, by Ounsworth et al.): ML-DSA and a
// classical algorithm sign the same message, and both must verify.
#pragma once

#include <optional>

#include "formats/x509/algorithms.h"

namespace latcrypt::formats::x509 {

struct Composite {
  int last_arc;
  int level;                   // 44, 65 or 87
  std::string_view classical;  // as the label spells it
  std::string_view hash;       // of the message, likewise and by libcrypto's name

  // Null if the OID is another's.
  static const Composite* of_oid(std::string_view oid);

  [[nodiscard]] std::string name() const;
  // It is the context of the lattice half.
  [[nodiscard]] std::string label() const;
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
