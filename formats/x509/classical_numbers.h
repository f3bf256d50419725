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

constexpr std::size_t hash_row_size(ClassicalSet set) {
  return is_rsa(set) ? 64 : number_size(set);
}

// What a signature says of its message. It keeps its hashes' contexts, for one thread.
class MessageEncoder {
 public:
  // The rest are only for an algorithm that it takes.
  bool takes(const SignatureAlgorithm& algorithm);

  // Adds hash_row_size(set) bytes to `out`: ECDSA's integer e (FIPS 186-5, section 6.4.2), or for
  // RSA the whole hash after zeros.
  void append_hash(const SignatureAlgorithm& algorithm, ClassicalSet set, ByteView message,
                   Bytes& out);
  // Whether the block that an RSA signature gives, which PSS overwrites, is one of the message
  // with that row.
  bool is_block_of(const SignatureAlgorithm& algorithm, ByteView row,
                   std::span<std::uint8_t> block);

 private:
  struct Hash {
    NamedHash function;
    Bytes info_head;  // a DigestInfo up to its digest
    std::size_t size;
  };

  // Null unless it is SHA-1 or SHA-2.
  Hash* hash(const char* name);
  bool is_pss_block_of(const SignatureAlgorithm& algorithm, ByteView digest,
                       std::span<std::uint8_t> block);

  std::map<const char*, std::optional<Hash>> hashes_;
};

}  // namespace latcrypt::formats::x509
