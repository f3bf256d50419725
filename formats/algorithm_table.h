// What the file formats know of each parameter set.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "formats/encoding/der.h"

namespace latcrypt::formats {

// The contents of PKCS#8's privateKey, which each family lays out in its own way.
struct PrivateKeyLayout {
  struct Parsed {
    SecretKey key;
    std::string_view form;  // as inspect shows it
  };

  using Writer = void (*)(const Algorithm& algorithm, ByteView stored_key, ByteView public_key,
                          der::Writer& out);

  Parsed (*read)(const Algorithm& algorithm, ByteView contents);
  Writer write;                          // null if privateKey is the stored key itself
  Writer write_bouncy_castle = nullptr;  // if that library cannot read the other
};

// RFC 9881 and RFC 9935, section 6, and the forms that came before it.
extern const PrivateKeyLayout seed_or_expanded_layout;
extern const PrivateKeyLayout falcon_layout;
extern const PrivateKeyLayout bare_seed_layout;
extern const PrivateKeyLayout composite_layout;
extern const PrivateKeyLayout octet_string_layout;
extern const PrivateKeyLayout sntrup_layout;
extern const PrivateKeyLayout ntrulpr_layout;

// What holds the raw public key inside the SPKI's BIT STRING.
enum class PublicKeyLayout : std::uint8_t {
  raw,
  raw_or_octet_string,  // written raw
  octet_string,
  sequence,  // of one OCTET STRING
};

// For the readers of layouts. Both throw FormatError.
ByteView sized(ByteView bytes, std::size_t size, const std::string& what);
void require_own_public_key(ByteView derived, ByteView stated);

struct AlgorithmRow {
  std::string_view name;
  std::string_view oid;
  std::string_view sha512_oid;  // of keys that are for SHA-512 pre-hashing only, or empty
  std::string_view jwk_name;
  const PrivateKeyLayout* layout;
  std::size_t shortest_signature = 0;            // if they vary in size
  std::uint8_t signature_header = 0;             // if they have one
  std::array<std::string_view, 3> other_oids{};  // read, and never written
  PublicKeyLayout public_layout = PublicKeyLayout::raw;

  // For one that is not empty.
  [[nodiscard]] bool has_oid(std::string_view found) const {
    return found == oid || found == sha512_oid || std::ranges::count(other_oids, found) != 0;
  }
};

const AlgorithmRow& row_of(const Algorithm& algorithm);

// An algorithm, and the pre-hash that the key's OID binds it to, if it does.
struct KeyAlgorithm {
  const Algorithm* algorithm;
  Prehash only_prehash = Prehash::none;
};

// X.509's AlgorithmIdentifier.
KeyAlgorithm read_algorithm_identifier(der::Reader& in);
void write_algorithm_identifier(const KeyAlgorithm& identifier, der::Writer& out);

// These throw FormatError for a name that we do not know.
const Algorithm& algorithm_from_jwk(std::string_view name);
const Algorithm& algorithm_from_name(std::string_view name);  // spelled as we write it
Prehash prehash_from_name(std::string_view name);

std::string_view prehash_name(Prehash prehash);  // empty for none

// Rather than for research only.
inline bool is_for_use(const Algorithm& algorithm) {
  return algorithm.status == "standard" || algorithm.status == "candidate";
}

inline bool takes_context(const Algorithm& algorithm) {
  return algorithm.has_signing_modes || algorithm.is_composite;
}

bool signature_size_fits(const Algorithm& algorithm, std::size_t size);
bool looks_like_signature(const Algorithm& algorithm, ByteView bytes);

}  // namespace latcrypt::formats
