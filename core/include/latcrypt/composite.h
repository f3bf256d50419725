// The combinations of composite ML-DSA (draft-ietf-lamps-pq-composite-sigs-19, by Ounsworth et
// al.): ML-DSA and a classical algorithm sign the same message, and both must verify.
#pragma once

#include <vector>

#include "latcrypt/latcrypt.h"

namespace latcrypt {

// The texts that are not `name` are libcrypto's names.
struct ClassicalHalf {
  enum class Kind : std::uint8_t { rsa_pkcs1, rsa_pss, ecdsa, eddsa };

  std::string_view name;  // as a label spells it
  Kind kind;
  const char* group;   // the curve, or null for RSA
  const char* digest;  // null for EdDSA
  std::size_t size;    // in bytes: of the modulus, of a scalar, or of an EdDSA key
  int salt_size = 0;

  // Of the secret key at the start of a row, as far as that goes.
  [[nodiscard]] std::size_t secret_key_size(ByteView row) const;
};

struct Combination {
  int last_arc;  // of its OID, under 1.3.6.1.5.5.7.6
  int level;     // of ML-DSA: 44, 65 or 87
  const ClassicalHalf* classical;
  const char* hash;  // of the message, by libcrypto's name

  // "mldsa65-ecdsa-p256-sha512"
  [[nodiscard]] std::string name() const;
  // It is the context of the lattice half.
  [[nodiscard]] std::string label() const;
  // Of the secret key at the start of a row.
  [[nodiscard]] std::size_t secret_key_size(ByteView row) const;
  // What both halves sign.
  [[nodiscard]] std::vector<std::uint8_t> representative(ByteView context,
                                                         ByteView message_hash) const;
};

std::span<const Combination> combinations();

}  // namespace latcrypt
