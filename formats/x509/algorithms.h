// The signature algorithms and subject keys that certificates name.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "formats/keys/key.h"
#include "formats/x509/slh_dsa.h"
#include "latcrypt/classical.h"

namespace latcrypt::formats::x509 {

enum class Scheme : std::uint8_t {
  other,
  lattice,
  composite,
  slh_dsa,
  rsa,
  rsa_pss,
  dsa,
  ecdsa,
  ed25519,
  ed448,
};

struct Composite;

// What an AlgorithmIdentifier says, whether of a signature or of a key.
struct Identifier {
  std::string name;  // the OID, if it has no other
  Scheme scheme = Scheme::other;
  KeyAlgorithm lattice{};  // also of a composite
  const Composite* composite = nullptr;
  std::optional<SlhDsa> slh_dsa;
  bool quantum_safe = false;
  std::string unsupported;  // why it cannot be checked, or empty
  std::string forbidden;    // how its encoding goes against the standards, or empty
  std::string weak;         // why a signature that verifies proves little, or empty
};

struct SignatureAlgorithm : Identifier {
  // libcrypto's names, and the rest of RSASSA-PSS-params.
  const char* digest = nullptr;
  const char* mask_digest = nullptr;
  int salt_size = 0;
};

// One of our own algorithms but the composites, or null.
const Algorithm* find_by_oid(std::string_view oid);

// Both take the contents of an AlgorithmIdentifier that read_certificate has passed.
SignatureAlgorithm identify_signature(ByteView identifier);
Identifier identify_key(ByteView identifier);
// Likewise: libcrypto's name for SHA-1 or SHA-2, or null.
const char* identify_hash(ByteView identifier);
// The other way: an OID, or empty.
std::string_view hash_oid(std::string_view name);

// Of an RSAPublicKey. Throws FormatError.
std::size_t modulus_bits(ByteView key);

// Why a signature cannot be right under any key, or empty if it might be.
std::string signature_defect(const SignatureAlgorithm& algorithm, ByteView signature);

// A certificate's key, if it is for one of our signatures. Otherwise throws FormatError.
Key read_subject_key(ByteView spki);

struct Verification {
  bool good = false;
  const char* refusal = nullptr;  // why libcrypto would not check the signature, if so
};

// A certificate's key, ready to check signatures on any thread.
class SubjectKey {
 public:
  explicit SubjectKey(ByteView spki);

  [[nodiscard]] const Identifier& identifier() const { return identifier_; }
  [[nodiscard]] bool could_make(const SignatureAlgorithm& algorithm) const;
  // Null unless it is a well-formed key of one of our schemes, or a composite with one.
  [[nodiscard]] const PublicKey* lattice() const { return lattice_ ? &*lattice_ : nullptr; }
  // For the other schemes, and for the classical half of a composite.
  [[nodiscard]] Verification verify(const SignatureAlgorithm& algorithm, ByteView message,
                                    ByteView signature) const;
  // Counts a use. Null until the key has had enough to repay preparing it for the engine, and
  // always for one that the engine does not take.
  [[nodiscard]] const ClassicalKey* for_batches() const;

 private:
  struct Classical;

  void load_classical(ByteView spki, Scheme scheme);
  void load_composite(ByteView key);

  Identifier identifier_;
  std::optional<PublicKey> lattice_;
  std::shared_ptr<Classical> classical_;
  Bytes slh_dsa_;
};

}  // namespace latcrypt::formats::x509
