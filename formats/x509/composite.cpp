#include "formats/x509/composite.h"

#include <openssl/objects.h>

#include <array>

#include "formats/encoding/named_hash.h"
#include "formats/error.h"

namespace latcrypt::formats::x509 {
namespace {

using HalfKind = ClassicalHalf::Kind;

ByteView second_half(const Composite& composite, ByteView key) {
  if (key.size() <= composite.lattice().public_key_size) {
    throw refusal("a key without a classical half", "both halves");
  }
  return key.subspan(composite.lattice().public_key_size);
}

void add_oid_named(der::Writer& out, const char* name) {
  const ASN1_OBJECT* oid = OBJ_nid2obj(OBJ_sn2nid(name));
  out.add(der::Tag::oid, {OBJ_get0_data(oid), OBJ_length(oid)});
}

}  // namespace

const Composite* Composite::of_oid(std::string_view oid) {
  static const std::vector<Composite> all = [] {
    std::vector<Composite> rows(combinations().size());
    std::ranges::transform(combinations(), rows.begin(),
                           [](const Combination& row) { return Composite{row}; });
    return rows;
  }();
  constexpr std::string_view arc = "1.3.6.1.5.5.7.6.";
  for (const Composite& composite : all) {
    if (oid.starts_with(arc) && oid.substr(arc.size()) == std::to_string(composite.last_arc)) {
      return &composite;
    }
  }
  return nullptr;
}

Bytes Composite::representative(ByteView message) const {
  return Combination::representative({}, NamedHash(hash).start().update(message).finish());
}

const Algorithm& Composite::lattice() const {
  return *find_algorithm("ml-dsa-" + std::to_string(level));
}

SignatureAlgorithm Composite::classical_signature() const {
  // In the order of ClassicalHalf::Kind.
  const std::array schemes{Scheme::rsa, Scheme::rsa_pss, Scheme::ecdsa,
                           classical->name == "Ed448" ? Scheme::ed448 : Scheme::ed25519};
  SignatureAlgorithm algorithm;
  algorithm.scheme = schemes.at(static_cast<std::size_t>(classical->kind));
  algorithm.digest = algorithm.mask_digest = classical->digest;
  algorithm.salt_size = classical->salt_size;
  return algorithm;
}

std::string Composite::forbidden_form(ByteView key) const {
  key = second_half(*this, key);
  if (classical->group == nullptr && modulus_bits(key) != 8 * classical->size) {
    return "RSA of " + std::to_string(modulus_bits(key)) + " bits, which is not the size of " +
           name();
  }
  return classical->kind != HalfKind::ecdsa || key[0] == 4
             ? ""
             : "a compressed point, which composite keys must not have";
}

Bytes Composite::classical_key(ByteView key) const {
  using der::Tag;
  key = second_half(*this, key);
  der::Writer out;
  out.nest(Tag::sequence, [&] {
    out.nest(Tag::sequence, [&] {
      if (classical->group == nullptr) {
        add_oid_named(out, "rsaEncryption");
        out.add(Tag::null, {});
        return;
      }
      if (classical->kind == HalfKind::ecdsa) {
        add_oid_named(out, "id-ecPublicKey");
      }
      add_oid_named(out, classical->group);
    });
    out.bit_string(key);
  });
  return copy_of<Bytes>(out.take());
}

}  // namespace latcrypt::formats::x509
