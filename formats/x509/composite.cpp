#include "formats/x509/composite.h"

#include <array>
#include <cctype>

#include "formats/encoding/named_hash.h"
#include "formats/error.h"

namespace latcrypt::formats::x509 {
namespace {

constexpr auto composites = std::to_array<Composite>({
    {37, 44, "RSA2048-PSS", "SHA256"},
    {38, 44, "RSA2048-PKCS15", "SHA256"},
    {39, 44, "Ed25519", "SHA512"},
    {40, 44, "ECDSA-P256", "SHA256"},
    {41, 65, "RSA3072-PSS", "SHA512"},
    {42, 65, "RSA3072-PKCS15", "SHA512"},
    {43, 65, "RSA4096-PSS", "SHA512"},
    {44, 65, "RSA4096-PKCS15", "SHA512"},
    {45, 65, "ECDSA-P256", "SHA512"},
    {46, 65, "ECDSA-P384", "SHA512"},
    {47, 65, "ECDSA-BP256", "SHA512"},
    {48, 65, "Ed25519", "SHA512"},
    {49, 87, "ECDSA-P384", "SHA512"},
    {50, 87, "ECDSA-BP384", "SHA512"},
    {51, 87, "Ed448", "SHAKE256"},
    {52, 87, "RSA3072-PSS", "SHA512"},
    {53, 87, "RSA4096-PSS", "SHA512"},
    {54, 87, "ECDSA-P521", "SHA512"},
});

struct ClassicalHalf {
  std::string_view name;
  Scheme scheme;
  const char* digest;
  std::string_view key_oid;
  std::string_view curve{};
  std::size_t modulus_bits = 0;
  int salt_size = 0;
};

constexpr std::string_view rsa_key = "1.2.840.113549.1.1.1";
constexpr std::string_view ec_key = "1.2.840.10045.2.1";

constexpr auto classical_halves = std::to_array<ClassicalHalf>({
    {"RSA2048-PSS", Scheme::rsa_pss, "SHA256", rsa_key, "", 2048, 32},
    {"RSA3072-PSS", Scheme::rsa_pss, "SHA256", rsa_key, "", 3072, 32},
    {"RSA4096-PSS", Scheme::rsa_pss, "SHA384", rsa_key, "", 4096, 48},
    {"RSA2048-PKCS15", Scheme::rsa, "SHA256", rsa_key, "", 2048},
    {"RSA3072-PKCS15", Scheme::rsa, "SHA256", rsa_key, "", 3072},
    {"RSA4096-PKCS15", Scheme::rsa, "SHA384", rsa_key, "", 4096},
    {"ECDSA-P256", Scheme::ecdsa, "SHA256", ec_key, "1.2.840.10045.3.1.7"},
    {"ECDSA-P384", Scheme::ecdsa, "SHA384", ec_key, "1.3.132.0.34"},
    {"ECDSA-P521", Scheme::ecdsa, "SHA512", ec_key, "1.3.132.0.35"},
    {"ECDSA-BP256", Scheme::ecdsa, "SHA256", ec_key, "1.3.36.3.3.2.8.1.1.7"},
    {"ECDSA-BP384", Scheme::ecdsa, "SHA384", ec_key, "1.3.36.3.3.2.8.1.1.11"},
    {"Ed25519", Scheme::ed25519, nullptr, "1.3.101.112"},
    {"Ed448", Scheme::ed448, nullptr, "1.3.101.113"},
});

const ClassicalHalf& half_of(const Composite& composite) {
  return *std::ranges::find(classical_halves, composite.classical, &ClassicalHalf::name);
}

ByteView second_half(const Composite& composite, ByteView key) {
  if (key.size() <= composite.lattice().public_key_size) {
    throw refusal("a key without a classical half", "both halves");
  }
  return key.subspan(composite.lattice().public_key_size);
}

constexpr std::string_view label_prefix = "COMPSIG-";

}  // namespace

const Composite* Composite::of_oid(std::string_view oid) {
  constexpr std::string_view arc = "1.3.6.1.5.5.7.6.";
  for (const Composite& composite : composites) {
    if (oid.starts_with(arc) && oid.substr(arc.size()) == std::to_string(composite.last_arc)) {
      return &composite;
    }
  }
  return nullptr;
}

std::string Composite::label() const {
  std::string text(label_prefix);
  return text.append("MLDSA" + std::to_string(level) + '-')
      .append(classical)
      .append("-")
      .append(hash);
}

std::string Composite::name() const {
  std::string text = label().substr(label_prefix.size());
  std::ranges::transform(text, text.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return text;
}

Bytes Composite::representative(ByteView message) const {
  auto bytes = copy_of<Bytes>(bytes_of("CompositeAlgorithmSignatures2025" + label() + '\0'));
  append(bytes, NamedHash(std::string(hash).c_str()).start().update(message).finish());
  return bytes;
}

const Algorithm& Composite::lattice() const {
  return *find_algorithm("ml-dsa-" + std::to_string(level));
}

SignatureAlgorithm Composite::classical_signature() const {
  const ClassicalHalf& half = half_of(*this);
  SignatureAlgorithm algorithm;
  algorithm.scheme = half.scheme;
  algorithm.digest = algorithm.mask_digest = half.digest;
  algorithm.salt_size = half.salt_size;
  return algorithm;
}

std::string Composite::forbidden_form(ByteView key) const {
  const ClassicalHalf& half = half_of(*this);
  key = second_half(*this, key);
  if (half.modulus_bits != 0 && modulus_bits(key) != half.modulus_bits) {
    return "RSA of " + std::to_string(modulus_bits(key)) + " bits, which is not the size of " +
           name();
  }
  return half.curve.empty() || key[0] == 4
             ? ""
             : "a compressed point, which composite keys must not have";
}

Bytes Composite::classical_key(ByteView key) const {
  using der::Tag;
  const ClassicalHalf& half = half_of(*this);
  key = second_half(*this, key);
  der::Writer out;
  out.nest(Tag::sequence, [&] {
    out.nest(Tag::sequence, [&] {
      out.oid(half.key_oid);
      if (!half.curve.empty()) {
        out.oid(half.curve);
      } else if (half.modulus_bits != 0) {
        out.add(Tag::null, {});
      }
    });
    out.bit_string(key);
  });
  return copy_of<Bytes>(out.take());
}

}  // namespace latcrypt::formats::x509
