// RSA and ECDSA between their encodings and the numbers that the engine computes with. Only the
// strictest forms pass. Whatever does not is left to libcrypto, and so is not yet wrong.
#pragma once

#include <map>

#include "formats/encoding/named_hash.h"
#include "formats/x509/algorithms.h"

namespace latcrypt::formats::x509 {

struct KeyNumbers {
  ClassicalSet set;
  Bytes bytes;  // that ClassicalKey takes
};

// Of a SubjectPublicKeyInfo whose key is well formed, and bound to no one padding.
std::optional<KeyNumbers> key_numbers(ByteView spki);

// From the contents of a curve's OID.
std::optional<ClassicalSet> curve_set(ByteView oid);
bool is_uncompressed_point(ClassicalSet set, ByteView key);

// Adds the signature's row of a ClassicalBatch to `out`, or else nothing.
bool append_signature_numbers(ClassicalSet set, ByteView signature, Bytes& out);

// What a signature says of its message. It keeps its hashes' contexts, for one thread.
class MessageEncoder {
 public:
  // The rest are only for an algorithm that it takes.
  bool takes(const SignatureAlgorithm& algorithm);

  // Adds ECDSA's integer e (FIPS 186-5, section 6.4.2) to `out`.
  void append_integer(const SignatureAlgorithm& algorithm, ClassicalSet set, ByteView message,
                      Bytes& out);
  // Whether the block that an RSA signature gives, which PSS overwrites, is one of this message.
  bool is_block_of(const SignatureAlgorithm& algorithm, ByteView message,
                   std::span<std::uint8_t> block);

 private:
  struct Hash {
    NamedHash function;
    Bytes info_head;  // a DigestInfo up to its digest
  };

  // Null unless it is SHA-1 or SHA-2.
  Hash* hash(const char* name);
  bool is_pss_block_of(const SignatureAlgorithm& algorithm, ByteView message,
                       std::span<std::uint8_t> block);

  std::map<const char*, std::optional<Hash>> hashes_;
};

}  // namespace latcrypt::formats::x509
