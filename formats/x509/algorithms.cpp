#include "formats/x509/algorithms.h"

#include <array>

#include "formats/encoding/text.h"
#include "formats/error.h"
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
    Row{"2.16.840.1.101.3.4.3.1", "dsa-sha224"},
    Row{"2.16.840.1.101.3.4.3.2", "dsa-sha256"},
    Row{"1.2.156.10197.1.501", "sm2-sm3"},
};

constexpr std::array broken_signatures{
    Row{"1.2.840.113549.1.1.2", "rsa-md2"},  Row{"1.2.840.113549.1.1.4", "rsa-md5"},
    Row{"1.2.840.113549.1.1.5", "rsa-sha1"}, Row{"1.3.14.3.2.29", "rsa-sha1"},
    Row{"1.2.840.10045.4.1", "ecdsa-sha1"},  Row{"1.2.840.10040.4.3", "dsa-sha1"},
};

constexpr std::array keys{
    Row{"1.2.840.113549.1.1.1", "rsa", Scheme::rsa},
    Row{"1.2.840.10045.2.1", "ec", Scheme::ecdsa},
    Row{"1.2.840.10040.4.1", "dsa"},
    Row{"1.3.101.110", "x25519"},
    Row{"1.3.101.111", "x448"},
    Row{"2.16.840.1.101.3.4.4.1", "ml-kem-512"},
    Row{"2.16.840.1.101.3.4.4.2", "ml-kem-768"},
    Row{"2.16.840.1.101.3.4.4.3", "ml-kem-1024"},
};

// Whose keys and signatures have one OID.
constexpr std::array keys_and_signatures{
    Row{"1.2.840.113549.1.1.10", "rsa-pss", Scheme::rsa_pss},
    Row{"1.3.101.112", "ed25519", Scheme::ed25519},
    Row{"1.3.101.113", "ed448", Scheme::ed448},
    Row{"1.2.840.113549.1.9.16.3.17", "hss-lms"},
    Row{"1.3.6.1.5.5.7.6.34", "xmss"},
    Row{"1.3.6.1.5.5.7.6.35", "xmss-mt"},
    Row{"1.3.6.1.4.1.2.267.12.", "dilithium-ml-dsa-draft"},
    Row{"1.3.6.1.4.1.2.267.", "dilithium"},
    Row{"1.3.6.1.4.1.54575.99.1.2", "falcon-512-vendor"},
    Row{"1.3.6.1.4.1.54575.99.1.4", "falcon-1024-vendor"},
    Row{"1.3.9999.6.", "sphincs+"},
    Row{"2.16.840.1.114027.80.", "composite"},
};

constexpr std::array hashes{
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

std::string name_of_other(const std::string& oid) {
  constexpr std::string_view nist = "2.16.840.1.101.3.4.3.";
  if (in_range(oid, nist, 20, 31) || in_range(oid, nist, 35, 46)) {
    return "slh-dsa";
  }
  return in_range(oid, "1.3.6.1.5.5.7.6.", 37, 66) ? "composite" : oid;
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
  if (algorithm->status != "standard" && algorithm->status != "candidate") {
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
  } else if (const Row* broken = find_row(broken_signatures, oid)) {
    out.name = broken->name;
    out.unsupported = out.name + " rests on a broken hash function";
  } else if (!identify_lattice(oid, out)) {
    out.name = name_of_other(oid);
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
    throw refusal(oid == "1.3.14.3.2.26" ? "SHA-1" : "the hash " + oid, "SHA-2");
  }
  return *row;
}

// RFC 4055, section 3.1.
void read_pss_parameters(Reader in, SignatureAlgorithm& out) {
  const auto hash_field = [&](Tag tag) {
    if (!in.next_is(tag)) {
      throw refusal("SHA-1", "SHA-2");  // the default
    }
    return Reader::whole_sequence(in.contents(tag));
  };
  const auto number_field = [&](Tag tag, std::uint64_t by_default) {
    return in.next_is(tag) ? Reader(in.contents(tag)).integer() : by_default;
  };
  const Row& hash = read_hash(hash_field(Tag::constructed_0));
  Reader mask = hash_field(Tag::constructed_1);
  if (const std::string oid = mask.oid(); oid != "1.2.840.113549.1.1.8") {
    throw refusal("the mask function " + oid, "MGF1");
  }
  out.mask_digest = read_hash(mask.sequence()).digest;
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
    if (oid == row.oid || oid == row.sha512_oid || std::ranges::count(row.other_oids, oid) != 0) {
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
    return algorithm;
  }
  try {
    read_pss_parameters(in.sequence(), algorithm);
  } catch (const FormatError& error) {
    algorithm.unsupported = std::string("rsa-pss: ") + error.what();
  }
  return algorithm;
}

Identifier identify_key(ByteView identifier) {
  Identifier key;
  Reader in(identifier);
  identify(in, keys, key);
  if (key.scheme == Scheme::ecdsa) {
    if (!in.next_is(Tag::oid)) {
      key.unsupported = found_wanted("a curve that is spelled out", "a named one");
    }
  } else if (key.scheme != Scheme::rsa_pss) {  // whose parameters libcrypto enforces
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
