#include "formats/algorithm_table.h"

#include <array>

#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/foreign.h"

namespace latcrypt::formats {
namespace {

constexpr AlgorithmRow kem(std::string_view name, std::string_view oid,
                           const PrivateKeyLayout* layout, PublicKeyLayout public_layout) {
  return {name, oid, "", name, layout, 0, 0, {}, public_layout};
}

// A set that has an OID under latcrypt's root.
constexpr AlgorithmRow own(std::string_view name, std::string_view oid) {
  return {name, oid, "", name, &octet_string_layout};
}

// Only ECDSA's signatures vary in size, and its shortest has 8 bytes.
constexpr AlgorithmRow composite(std::string_view name, std::string_view oid,
                                 std::size_t shortest_signature = 0) {
  return {name, oid, "", name, &composite_layout, shortest_signature};
}

// OIDs: NIST's Computer Security Objects Register; for Falcon, those of oqs-provider, then its two
// earlier ones and that of its padded variant; the composites' and X-Wing's drafts; Bouncy Castle's
// for the other KEMs. JWK names: RFC 9964, or else our own.
// clang-format off
constexpr std::array algorithm_rows{
    AlgorithmRow{"ml-dsa-44", "2.16.840.1.101.3.4.3.17", "2.16.840.1.101.3.4.3.32", "ML-DSA-44", &seed_or_expanded_layout},
    AlgorithmRow{"ml-dsa-65", "2.16.840.1.101.3.4.3.18", "2.16.840.1.101.3.4.3.33", "ML-DSA-65", &seed_or_expanded_layout},
    AlgorithmRow{"ml-dsa-87", "2.16.840.1.101.3.4.3.19", "2.16.840.1.101.3.4.3.34", "ML-DSA-87", &seed_or_expanded_layout},
    AlgorithmRow{"falcon-512", "1.3.9999.3.11", "", "falcon-512", &falcon_layout, 617, 0x39, {"1.3.9999.3.1", "1.3.9999.3.6", "1.3.9999.3.16"}},
    AlgorithmRow{"falcon-1024", "1.3.9999.3.14", "", "falcon-1024", &falcon_layout, 1193, 0x3a, {"1.3.9999.3.4", "1.3.9999.3.9", "1.3.9999.3.19"}},
    own("ntru-mls-401-q18", "2.25.217025885222285632227076654180707404216.1.1"),
    own("ntru-mls-439-q19", "2.25.217025885222285632227076654180707404216.1.2"),
    own("ntru-mls-593-q19", "2.25.217025885222285632227076654180707404216.1.3"),
    own("ntru-mls-743-q20", "2.25.217025885222285632227076654180707404216.1.4"),
    own("ntru-mls-401-q15", "2.25.217025885222285632227076654180707404216.1.5"),
    own("ntru-mls-443-q16", "2.25.217025885222285632227076654180707404216.1.6"),
    own("ntru-mls-563-q16", "2.25.217025885222285632227076654180707404216.1.7"),
    own("ntru-mls-743-q17", "2.25.217025885222285632227076654180707404216.1.8"),
    own("ntru-mls-907-q17", "2.25.217025885222285632227076654180707404216.1.9"),
    own("glp-512-p23", "2.25.217025885222285632227076654180707404216.3.1"),
    own("glp-1024-p24", "2.25.217025885222285632227076654180707404216.3.2"),
    own("glp-1024-p26", "2.25.217025885222285632227076654180707404216.3.3"),
    own("glp-2048-p26", "2.25.217025885222285632227076654180707404216.3.4"),
    own("glp-4096-p26", "2.25.217025885222285632227076654180707404216.3.5"),
    own("glp-8192-p26", "2.25.217025885222285632227076654180707404216.3.6"),
    own("glp-1024-p30", "2.25.217025885222285632227076654180707404216.3.7"),
    own("glp-2048-p30", "2.25.217025885222285632227076654180707404216.3.8"),
    own("glp-4096-p30", "2.25.217025885222285632227076654180707404216.3.9"),
    own("glp-8192-p30", "2.25.217025885222285632227076654180707404216.3.10"),
    own("glp-1024-p23", "2.25.217025885222285632227076654180707404216.3.11"),
    own("glp-2048-p23", "2.25.217025885222285632227076654180707404216.3.12"),
    own("glp-4096-p23", "2.25.217025885222285632227076654180707404216.3.13"),
    own("glp-8192-p23", "2.25.217025885222285632227076654180707404216.3.14"),
    own("glp-256-p23", "2.25.217025885222285632227076654180707404216.3.15"),
    composite("mldsa44-rsa2048-pss-sha256", "1.3.6.1.5.5.7.6.37"),
    composite("mldsa44-rsa2048-pkcs15-sha256", "1.3.6.1.5.5.7.6.38"),
    composite("mldsa44-ed25519-sha512", "1.3.6.1.5.5.7.6.39"),
    composite("mldsa44-ecdsa-p256-sha256", "1.3.6.1.5.5.7.6.40", 2428),
    composite("mldsa65-rsa3072-pss-sha512", "1.3.6.1.5.5.7.6.41"),
    composite("mldsa65-rsa3072-pkcs15-sha512", "1.3.6.1.5.5.7.6.42"),
    composite("mldsa65-rsa4096-pss-sha512", "1.3.6.1.5.5.7.6.43"),
    composite("mldsa65-rsa4096-pkcs15-sha512", "1.3.6.1.5.5.7.6.44"),
    composite("mldsa65-ecdsa-p256-sha512", "1.3.6.1.5.5.7.6.45", 3317),
    composite("mldsa65-ecdsa-p384-sha512", "1.3.6.1.5.5.7.6.46", 3317),
    composite("mldsa65-ecdsa-bp256-sha512", "1.3.6.1.5.5.7.6.47", 3317),
    composite("mldsa65-ed25519-sha512", "1.3.6.1.5.5.7.6.48"),
    composite("mldsa87-ecdsa-p384-sha512", "1.3.6.1.5.5.7.6.49", 4635),
    composite("mldsa87-ecdsa-bp384-sha512", "1.3.6.1.5.5.7.6.50", 4635),
    composite("mldsa87-ed448-shake256", "1.3.6.1.5.5.7.6.51"),
    composite("mldsa87-rsa3072-pss-sha512", "1.3.6.1.5.5.7.6.52"),
    composite("mldsa87-rsa4096-pss-sha512", "1.3.6.1.5.5.7.6.53"),
    composite("mldsa87-ecdsa-p521-sha512", "1.3.6.1.5.5.7.6.54", 4635),
    kem("mlkem768x25519", "1.3.6.1.4.1.62253.25722", &bare_seed_layout, PublicKeyLayout::raw),
    kem("ml-kem-512", "2.16.840.1.101.3.4.4.1", &seed_or_expanded_layout, PublicKeyLayout::raw),
    kem("ml-kem-768", "2.16.840.1.101.3.4.4.2", &seed_or_expanded_layout, PublicKeyLayout::raw),
    kem("ml-kem-1024", "2.16.840.1.101.3.4.4.3", &seed_or_expanded_layout, PublicKeyLayout::raw),
    kem("ntruhps2048509", "1.3.6.1.4.1.22554.5.5.1", &octet_string_layout, PublicKeyLayout::raw_or_octet_string),
    kem("ntruhps2048677", "1.3.6.1.4.1.22554.5.5.2", &octet_string_layout, PublicKeyLayout::raw_or_octet_string),
    kem("ntruhps4096821", "1.3.6.1.4.1.22554.5.5.3", &octet_string_layout, PublicKeyLayout::raw_or_octet_string),
    kem("ntruhrss701", "1.3.6.1.4.1.22554.5.5.4", &octet_string_layout, PublicKeyLayout::raw_or_octet_string),
    kem("sntrup653", "1.3.6.1.4.1.22554.5.7.2.1", &sntrup_layout, PublicKeyLayout::octet_string),
    kem("sntrup761", "1.3.6.1.4.1.22554.5.7.2.2", &sntrup_layout, PublicKeyLayout::octet_string),
    kem("sntrup857", "1.3.6.1.4.1.22554.5.7.2.3", &sntrup_layout, PublicKeyLayout::octet_string),
    kem("ntrulpr653", "1.3.6.1.4.1.22554.5.7.1.1", &ntrulpr_layout, PublicKeyLayout::octet_string),
    kem("ntrulpr761", "1.3.6.1.4.1.22554.5.7.1.2", &ntrulpr_layout, PublicKeyLayout::octet_string),
    kem("ntrulpr857", "1.3.6.1.4.1.22554.5.7.1.3", &ntrulpr_layout, PublicKeyLayout::octet_string),
    kem("lightsaber", "1.3.6.1.4.1.22554.5.3.7", &octet_string_layout, PublicKeyLayout::sequence),
    kem("saber", "1.3.6.1.4.1.22554.5.3.8", &octet_string_layout, PublicKeyLayout::sequence),
    kem("firesaber", "1.3.6.1.4.1.22554.5.3.9", &octet_string_layout, PublicKeyLayout::sequence),
    own("ees401ep1", "2.25.217025885222285632227076654180707404216.2.1"),
    own("ees541ep1", "2.25.217025885222285632227076654180707404216.2.2"),
    own("ees659ep1", "2.25.217025885222285632227076654180707404216.2.3"),
    own("ees449ep1", "2.25.217025885222285632227076654180707404216.2.4"),
    own("ees613ep1", "2.25.217025885222285632227076654180707404216.2.5"),
    own("ees761ep1", "2.25.217025885222285632227076654180707404216.2.6"),
    own("ees677ep1", "2.25.217025885222285632227076654180707404216.2.7"),
    own("ees887ep1", "2.25.217025885222285632227076654180707404216.2.8"),
    own("ees1087ep1", "2.25.217025885222285632227076654180707404216.2.9"),
    own("ees1087ep2", "2.25.217025885222285632227076654180707404216.2.10"),
    own("ees1171ep1", "2.25.217025885222285632227076654180707404216.2.11"),
    own("ees1499ep1", "2.25.217025885222285632227076654180707404216.2.12"),
    own("ees401ep2", "2.25.217025885222285632227076654180707404216.2.13"),
    own("ees439ep1", "2.25.217025885222285632227076654180707404216.2.14"),
    own("ees593ep1", "2.25.217025885222285632227076654180707404216.2.15"),
    own("ees743ep1", "2.25.217025885222285632227076654180707404216.2.16"),
    own("ees653ep1", "2.25.217025885222285632227076654180707404216.2.17"),
    own("ees853ep1", "2.25.217025885222285632227076654180707404216.2.18"),
    own("ees1171ep1-pf", "2.25.217025885222285632227076654180707404216.2.19"),
};
// clang-format on

// In the order of Prehash.
constexpr std::array<std::string_view, 13> prehash_names{
    "",         "sha224",   "sha256",   "sha384",   "sha512",   "sha512-224", "sha512-256",
    "sha3-224", "sha3-256", "sha3-384", "sha3-512", "shake128", "shake256"};

FormatError unknown_algorithm(std::string_view found) {
  return refusal(found, "an algorithm that latcrypt has", "'latcrypt algorithms' lists them");
}

}  // namespace

const AlgorithmRow& row_of(const Algorithm& algorithm) {
  const auto* row = std::ranges::find(algorithm_rows, algorithm.name, &AlgorithmRow::name);
  if (row == algorithm_rows.end()) {
    throw Error(std::string(algorithm.name) + " has no file format");
  }
  return *row;
}

ByteView sized(ByteView bytes, std::size_t size, const std::string& what) {
  if (bytes.size() != size) {
    throw refusal(what + " of " + counted(bytes.size(), "byte"), std::to_string(size));
  }
  return bytes;
}

void require_own_public_key(ByteView derived, ByteView stated) {
  if (!equal_vartime(derived, stated)) {
    throw refusal("a public key that is not the secret key's", "a consistent key");
  }
}

KeyAlgorithm read_algorithm_identifier(der::Reader& in) {
  der::Reader identifier = in.sequence();
  const std::string oid = identifier.oid();
  for (const AlgorithmRow& row : algorithm_rows) {
    if (!row.has_oid(oid)) {
      continue;
    }
    if (!identifier.empty()) {
      throw refusal("algorithm parameters", "none for " + std::string(row.name));
    }
    return {&algorithm_from_name(row.name),
            oid == row.sha512_oid ? Prehash::sha512 : Prehash::none};
  }
  throw foreign_algorithm(describe_foreign_key(oid));
}

void write_algorithm_identifier(const KeyAlgorithm& identifier, der::Writer& out) {
  const AlgorithmRow& row = row_of(*identifier.algorithm);
  out.nest(der::Tag::sequence,
           [&] { out.oid(identifier.only_prehash == Prehash::none ? row.oid : row.sha512_oid); });
}

const Algorithm& algorithm_from_jwk(std::string_view name) {
  const auto* row = std::ranges::find(algorithm_rows, name, &AlgorithmRow::jwk_name);
  if (row != algorithm_rows.end()) {
    return algorithm_from_name(row->name);
  }
  // No names are registered for KEMs, and drafts spell ML-KEM's in several ways.
  const Algorithm* algorithm = find_algorithm(name);
  if (algorithm == nullptr || algorithm->kind != "kem") {
    throw foreign_algorithm(describe_foreign_algorithm(name));
  }
  return *algorithm;
}

const Algorithm& algorithm_from_name(std::string_view name) {
  const Algorithm* algorithm = find_algorithm(name);
  if (algorithm == nullptr || algorithm->name != name) {
    throw unknown_algorithm(quote(name));
  }
  return *algorithm;
}

Prehash prehash_from_name(std::string_view name) {
  if (const auto* found = std::ranges::find(prehash_names, name);
      found != prehash_names.end() && !name.empty()) {
    return static_cast<Prehash>(found - prehash_names.begin());
  }
  throw refusal("the pre-hash " + quote(name), "one of FIPS 204, such as sha256 or shake128");
}

std::string_view prehash_name(Prehash prehash) {
  return prehash_names.at(static_cast<std::size_t>(prehash));
}

bool signature_size_fits(const Algorithm& algorithm, std::size_t size) {
  const std::size_t shortest = row_of(algorithm).shortest_signature;
  return size != 0 && size <= algorithm.signature_size &&
         size >= (shortest != 0 ? shortest : algorithm.signature_size);
}

bool looks_like_signature(const Algorithm& algorithm, ByteView bytes) {
  const std::uint8_t header = row_of(algorithm).signature_header;
  return signature_size_fits(algorithm, bytes.size()) && (header == 0 || bytes[0] == header);
}

}  // namespace latcrypt::formats
