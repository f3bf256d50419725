#include "formats/x509/algorithms.h"

#include <array>
#include <bit>

#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/x509/composite.h"
#include "formats/x509/name.h"

namespace latcrypt::formats::x509 {
namespace {

using der::Reader;
using der::Tag;

struct Row {
  std::string_view oid;  // one that ends in a dot stands for the whole arc
  std::string_view name;
  Scheme scheme = Scheme::other;
  const char* digest = nullptr;
  bool quantum_safe = false;
};

// RFC 3279, 4055, 5758 and 8410, and NIST's register.
constexpr std::array signatures{
    Row{"1.2.840.113549.1.1.11", "rsa-sha256", Scheme::rsa, "SHA256"},
    Row{"1.2.840.113549.1.1.12", "rsa-sha384", Scheme::rsa, "SHA384"},
    Row{"1.2.840.113549.1.1.13", "rsa-sha512", Scheme::rsa, "SHA512"},
    Row{"1.2.840.113549.1.1.14", "rsa-sha224", Scheme::rsa, "SHA224"},
    Row{"1.2.840.113549.1.1.15", "rsa-sha512-224", Scheme::rsa, "SHA512-224"},
    Row{"1.2.840.113549.1.1.16", "rsa-sha512-256", Scheme::rsa, "SHA512-256"},
    Row{"2.16.840.1.101.3.4.3.13", "rsa-sha3-224", Scheme::rsa, "SHA3-224"},
    Row{"2.16.840.1.101.3.4.3.14", "rsa-sha3-256", Scheme::rsa, "SHA3-256"},
    Row{"2.16.840.1.101.3.4.3.15", "rsa-sha3-384", Scheme::rsa, "SHA3-384"},
    Row{"2.16.840.1.101.3.4.3.16", "rsa-sha3-512", Scheme::rsa, "SHA3-512"},
    Row{"1.2.840.10045.4.3.1", "ecdsa-sha224", Scheme::ecdsa, "SHA224"},
    Row{"1.2.840.10045.4.3.2", "ecdsa-sha256", Scheme::ecdsa, "SHA256"},
    Row{"1.2.840.10045.4.3.3", "ecdsa-sha384", Scheme::ecdsa, "SHA384"},
    Row{"1.2.840.10045.4.3.4", "ecdsa-sha512", Scheme::ecdsa, "SHA512"},
    Row{"2.16.840.1.101.3.4.3.9", "ecdsa-sha3-224", Scheme::ecdsa, "SHA3-224"},
    Row{"2.16.840.1.101.3.4.3.10", "ecdsa-sha3-256", Scheme::ecdsa, "SHA3-256"},
    Row{"2.16.840.1.101.3.4.3.11", "ecdsa-sha3-384", Scheme::ecdsa, "SHA3-384"},
    Row{"2.16.840.1.101.3.4.3.12", "ecdsa-sha3-512", Scheme::ecdsa, "SHA3-512"},
    Row{"2.16.840.1.101.3.4.3.1", "dsa-sha224", Scheme::dsa, "SHA224"},
    Row{"2.16.840.1.101.3.4.3.2", "dsa-sha256", Scheme::dsa, "SHA256"},
    Row{"2.16.840.1.101.3.4.3.3", "dsa-sha384", Scheme::dsa, "SHA384"},
    Row{"2.16.840.1.101.3.4.3.4", "dsa-sha512", Scheme::dsa, "SHA512"},
    Row{"1.2.840.10040.4.3", "dsa-sha1", Scheme::dsa, "SHA1"},
    Row{"1.2.840.10045.4.1", "ecdsa-sha1", Scheme::ecdsa, "SHA1"},
    Row{"1.2.840.113549.1.1.5", "rsa-sha1", Scheme::rsa, "SHA1"},
    Row{"1.3.14.3.2.29", "rsa-sha1", Scheme::rsa, "SHA1"},
    Row{"1.2.840.113549.1.1.4", "rsa-md5", Scheme::rsa, "MD5"},
    Row{"1.2.840.113549.1.1.2", "rsa-md2"},
    Row{"1.2.156.10197.1.501", "sm2-sm3"},
};

constexpr std::array keys{
    Row{"1.2.840.113549.1.1.1", "rsa", Scheme::rsa},
    Row{"1.2.840.10045.2.1", "ec", Scheme::ecdsa},
    Row{"1.2.840.10040.4.1", "dsa", Scheme::dsa},
    Row{"1.3.101.110", "x25519"},
    Row{"1.3.101.111", "x448"},
    Row{"2.16.840.1.101.3.4.4.1", "ml-kem-512", Scheme::other, nullptr, true},
    Row{"2.16.840.1.101.3.4.4.2", "ml-kem-768", Scheme::other, nullptr, true},
    Row{"2.16.840.1.101.3.4.4.3", "ml-kem-1024", Scheme::other, nullptr, true},
};

// Whose keys and signatures have one OID.
constexpr std::array keys_and_signatures{
    Row{"1.2.840.113549.1.1.10", "rsa-pss", Scheme::rsa_pss},
    Row{"1.3.101.112", "ed25519", Scheme::ed25519},
    Row{"1.3.101.113", "ed448", Scheme::ed448},
    Row{"1.2.840.113549.1.9.16.3.17", "hss-lms", Scheme::other, nullptr, true},
    Row{"1.3.6.1.5.5.7.6.34", "xmss", Scheme::other, nullptr, true},
    Row{"1.3.6.1.5.5.7.6.35", "xmss-mt", Scheme::other, nullptr, true},
    Row{"1.3.6.1.4.1.2.267.12.", "dilithium-ml-dsa-draft"},
    Row{"1.3.6.1.4.1.2.267.8.", "kyber"},
    Row{"1.3.6.1.4.1.22554.5.6.", "kyber"},
    Row{"1.3.6.1.4.1.2.267.", "dilithium"},
    Row{"1.3.6.1.4.1.54575.99.1.2", "falcon-512-vendor"},
    Row{"1.3.6.1.4.1.54575.99.1.4", "falcon-1024-vendor"},
    Row{"1.3.9999.6.", "sphincs+"},
    Row{"2.16.840.1.114027.80.", "composite"},
};

constexpr std::array hashes{
    Row{"1.3.14.3.2.26", "sha1", Scheme::other, "SHA1"},
    Row{"2.16.840.1.101.3.4.2.1", "sha256", Scheme::other, "SHA256"},
    Row{"2.16.840.1.101.3.4.2.2", "sha384", Scheme::other, "SHA384"},
    Row{"2.16.840.1.101.3.4.2.3", "sha512", Scheme::other, "SHA512"},
    Row{"2.16.840.1.101.3.4.2.4", "sha224", Scheme::other, "SHA224"},
};

const Row* find_row(std::span<const Row> rows, std::string_view oid) {
  const auto found = std::ranges::find_if(rows, [&](const Row& row) {
    return row.oid.ends_with('.') ? oid.starts_with(row.oid) : oid == row.oid;
  });
  return found == rows.end() ? nullptr : &*found;
}

bool in_range(std::string_view oid, std::string_view arc, int first, int last) {
  for (int number = first; oid.starts_with(arc) && number <= last; ++number) {
    if (oid.substr(arc.size()) == std::to_string(number)) {
      return true;
    }
  }
  return false;
}

bool identify_composite_or_slh_dsa(const std::string& oid, Identifier& out) {
  out.composite = Composite::of_oid(oid);
  out.slh_dsa = SlhDsa::of_oid(oid);
  if (out.composite != nullptr) {
    out.name = out.composite->name();
    out.scheme = Scheme::composite;
    out.lattice = {&out.composite->lattice(), Prehash::none};
  } else if (out.slh_dsa) {
    out.name = out.slh_dsa->name();
    out.scheme = Scheme::slh_dsa;
  }
  return out.scheme != Scheme::other;
}

bool identify_lattice(const std::string& oid, Identifier& out) {
  const Algorithm* algorithm = find_by_oid(oid);
  if (algorithm == nullptr || algorithm->kind != "signature") {
    return false;
  }
  const bool hashed = oid == row_of(*algorithm).sha512_oid;
  out.name = algorithm->name;
  out.scheme = Scheme::lattice;
  out.lattice = {algorithm, hashed ? Prehash::sha512 : Prehash::none};
  if (hashed) {
    out.name = "hash-" + out.name + "-sha512";
    out.forbidden = "HashML-DSA, which RFC 9881 forbids in certificates";
  }
  if (!is_for_use(*algorithm)) {
    out.unsupported = out.name + " is for research, and never makes a certificate good";
  }
  return true;
}

// Leaves `in` at the parameters. Returns the row, if the algorithm has one.
const Row* identify(Reader& in, std::span<const Row> own_rows, Identifier& out) {
  const std::string oid = dotted(text_of(in.contents(Tag::oid)));
  const Row* row = find_row(own_rows, oid);
  row = row != nullptr ? row : find_row(keys_and_signatures, oid);
  if (row != nullptr) {
    out.name = row->name;
    out.scheme = row->scheme;
    out.quantum_safe = row->quantum_safe;
  } else if (identify_lattice(oid, out) || identify_composite_or_slh_dsa(oid, out)) {
    out.quantum_safe = out.unsupported.empty();
  } else {
    out.quantum_safe = in_range(oid, "1.3.6.1.5.5.7.6.", 55, 66);  // with ML-KEM
    out.name = out.quantum_safe ? "composite" : oid;
  }
  if (out.scheme == Scheme::other && out.unsupported.empty()) {
    out.unsupported = out.name == oid ? "the algorithm " + oid + " is unknown"
                                      : out.name + " (" + oid + ") is not implemented";
  }
  return row;
}

// For an algorithm that has no parameters. Only RSA spells that as NULL.
void expect_no_parameters(Reader& in, Identifier& out) {
  if (in.empty() || out.scheme == Scheme::other) {
    return;
  }
  if (const der::Element given = in.any(); given.tag != Tag::null || !given.contents.empty()) {
    out.unsupported = found_wanted("parameters for " + out.name, "none");
  } else if (out.scheme != Scheme::rsa && out.forbidden.empty()) {
    out.forbidden = "NULL parameters, which must be absent for " + out.name;
  }
}

const Row& read_hash(Reader identifier) {
  const std::string oid = identifier.oid();
  const Row* row = find_row(hashes, oid);
  if (row == nullptr) {
    throw refusal("the hash " + oid, "SHA-2");
  }
  return *row;
}

// RFC 4055, section 3.1.
void read_pss_parameters(Reader in, SignatureAlgorithm& out) {
  const auto number_field = [&](Tag tag, std::uint64_t by_default) {
    return in.next_is(tag) ? Reader(in.contents(tag)).integer() : by_default;
  };
  const Row& sha1 = hashes[0];
  const Row& hash = in.next_is(Tag::constructed_0)
                        ? read_hash(Reader::whole_sequence(in.contents(Tag::constructed_0)))
                        : sha1;
  out.mask_digest = sha1.digest;
  if (in.next_is(Tag::constructed_1)) {
    Reader mask = Reader::whole_sequence(in.contents(Tag::constructed_1));
    if (const std::string oid = mask.oid(); oid != "1.2.840.113549.1.1.8") {
      throw refusal("the mask function " + oid, "MGF1");
    }
    out.mask_digest = read_hash(mask.sequence()).digest;
  }
  const std::uint64_t salt_size = number_field(Tag::constructed_2, 20);
  if (salt_size > 2048 || number_field(Tag::constructed_3, 1) != 1) {
    throw refusal("an unusable salt length or trailer", "those of RFC 4055");
  }
  in.finish();
  out.salt_size = static_cast<int>(salt_size);
  out.digest = hash.digest;
  out.name.append("-").append(hash.name);
}

}  // namespace

const Algorithm* find_by_oid(std::string_view oid) {
  for (const Algorithm* algorithm : algorithms()) {
    const AlgorithmRow& row = row_of(*algorithm);
    if (!algorithm->is_composite && row.has_oid(oid)) {
      return algorithm;
    }
  }
  return nullptr;
}

SignatureAlgorithm identify_signature(ByteView identifier) {
  SignatureAlgorithm algorithm;
  Reader in(identifier);
  const Row* row = identify(in, signatures, algorithm);
  algorithm.digest = row != nullptr ? row->digest : nullptr;
  if (algorithm.scheme != Scheme::rsa_pss) {
    expect_no_parameters(in, algorithm);
  } else {
    try {
      read_pss_parameters(in.sequence(), algorithm);
    } catch (const FormatError& error) {
      algorithm.unsupported = std::string("rsa-pss: ") + error.what();
    }
  }
  if (const std::string_view digest = algorithm.digest != nullptr ? algorithm.digest : "";
      digest == "SHA1" || digest == "MD5") {
    algorithm.weak = algorithm.name + " rests on a broken hash function";
  } else if (algorithm.scheme == Scheme::dsa) {
    algorithm.weak = "FIPS 186-5 has withdrawn DSA";
  }
  return algorithm;
}

const char* identify_hash(ByteView identifier) {
  const Row* row = find_row(hashes, dotted(text_of(Reader(identifier).contents(Tag::oid))));
  return row != nullptr ? row->digest : nullptr;
}

std::string_view hash_oid(std::string_view name) {
  const auto* row = std::ranges::find(hashes, name, &Row::digest);
  return row != hashes.end() ? row->oid : "";
}

std::size_t modulus_bits(ByteView key) {
  const ByteView modulus = Reader::whole_sequence(key).contents(Tag::integer);
  return modulus.empty()
             ? 0
             : 8 * (modulus.size() - 1) + static_cast<std::size_t>(std::bit_width(modulus[0]));
}

Identifier identify_key(ByteView identifier) {
  Identifier key;
  Reader in(identifier);
  identify(in, keys, key);
  if (key.scheme == Scheme::ecdsa) {
    if (!in.next_is(Tag::oid)) {
      key.unsupported = found_wanted("a curve that is spelled out", "a named one");
    }
  } else if (key.scheme != Scheme::rsa_pss &&
             key.scheme != Scheme::dsa) {  // libcrypto reads theirs
    expect_no_parameters(in, key);
  }
  return key;
}

std::string signature_defect(const SignatureAlgorithm& algorithm, ByteView signature) {
  if (algorithm.scheme != Scheme::lattice) {
    return {};
  }
  const Algorithm& set = *algorithm.lattice.algorithm;
  // A compressed Falcon signature never ends in a zero byte, and only one padded size is defined.
  const std::size_t padded = set.name == "falcon-512" ? 666 : set.name == "falcon-1024" ? 1280 : 0;
  if (padded != 0 && !signature.empty() && signature.back() == 0 && signature.size() != padded) {
    return found_wanted("a signature padded with zeros to " + counted(signature.size(), "byte"),
                        "no padding or " + counted(padded, "byte"));
  }
  if (!signature_size_fits(set, signature.size())) {
    return found_wanted("a signature of " + counted(signature.size(), "byte"),
                        "the size of " + algorithm.name);
  }
  return {};
}

}  // namespace latcrypt::formats::x509
