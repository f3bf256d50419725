#include "formats/signatures/cms.h"

#include <map>

#include "formats/dump/framing.h"
#include "formats/error.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/certificate.h"

namespace latcrypt::formats::cms {
namespace {

using der::Reader;
using der::Tag;

constexpr std::string_view data_type = "1.2.840.113549.1.7.1";
constexpr std::string_view signed_data_type = "1.2.840.113549.1.7.2";
constexpr std::string_view content_type = "1.2.840.113549.1.9.3";
constexpr std::string_view message_digest = "1.2.840.113549.1.9.4";
constexpr std::string_view algorithm_protection = "1.2.840.113549.1.9.52";  // RFC 6211
constexpr std::string_view sha512 = "2.16.840.1.101.3.4.2.3";
constexpr std::size_t most_signers = 16;

// Those of RFC 9882, table 1, or null.
const char* hash_named(std::string_view oid) {
  static const std::map<std::string_view, const char*> by_arc{
      {"1", "SHA256"},   {"2", "SHA384"},    {"3", "SHA512"},    {"8", "SHA3-256"},
      {"9", "SHA3-384"}, {"10", "SHA3-512"}, {"11", "SHAKE128"}, {"12", "SHAKE256"}};
  constexpr std::string_view arc = "2.16.840.1.101.3.4.2.";
  const auto row = oid.starts_with(arc) ? by_arc.find(oid.substr(arc.size())) : by_arc.end();
  return row != by_arc.end() ? row->second : nullptr;
}

void require(bool holds, std::string_view found) {
  if (!holds) {
    throw refusal("CMS with " + std::string(found), "what RFC 5652 and RFC 9882 ask for");
  }
}

struct Oids {
  std::string content;
  std::string hash;
  std::string signature;
};

// Each of the three that we know has one value, and stands once.
void read_attributes(Reader in, const Oids& stated, SignerInfo& signer) {
  std::map<std::string, Reader, std::less<>> known;
  while (!in.empty()) {
    Reader attribute = in.sequence();
    const std::string type = attribute.oid();
    const Reader values(attribute.contents(Tag::set));
    attribute.finish();
    if (type == content_type || type == message_digest || type == algorithm_protection) {
      require(known.emplace(type, values).second, "a repeated attribute");
    }
  }
  require(known.contains(content_type) && known.contains(message_digest),
          "no content type or no digest");
  require(known.find(content_type)->second.oid() == stated.content, "two content types");
  signer.digest = copy_of<Bytes>(known.find(message_digest)->second.octet_string());
  if (const auto found = known.find(algorithm_protection); found != known.end()) {
    Reader protection = found->second.sequence();
    require(protection.sequence().oid() == stated.hash &&
                Reader(protection.contents(Tag::constructed_1)).oid() == stated.signature,
            "other algorithms than the ones that were signed");
  }
  for (const auto& [type, rest] : known) {
    rest.finish();
  }
}

// Throws ForeignError for algorithms that we do not take.
SignerInfo read_signer(ByteView element, const std::string& content) {
  Reader in = Reader::whole_sequence(element);
  in.integer();
  SignerInfo signer{.identifier = copy_of<Bytes>(in.any().whole)};
  Oids stated{content, in.sequence().oid(), {}};
  const der::Element attributes =
      in.next_is(Tag::constructed_0) ? in.any() : der::Element{Tag::constructed_0, {}, {}};
  const ByteView identifier = in.contents(Tag::sequence);
  stated.signature = Reader(identifier).oid();
  signer.signature = copy_of<Bytes>(in.octet_string());
  if (in.next_is(Tag::constructed_1)) {
    in.any();  // attributes that are not signed, such as a time stamp
  }
  in.finish();

  const x509::SignatureAlgorithm algorithm = x509::identify_signature(identifier);
  if (!algorithm.name.starts_with("ml-dsa-")) {
    throw foreign("a CMS signature by " + (algorithm.name != stated.signature
                                               ? algorithm.name
                                               : x509::identify_key(identifier).name),
                  "ML-DSA");
  }
  require(algorithm.unsupported.empty() && algorithm.forbidden.empty(), "parameters for ML-DSA");
  signer.algorithm = algorithm.lattice.algorithm;
  if (attributes.whole.empty()) {
    require(content == data_type, "a content type that is not signed");
    return signer;
  }
  signer.hash = hash_named(stated.hash);
  if (signer.hash == nullptr) {
    throw foreign(
        "a CMS signature over the hash " + (stated.hash == "1.3.14.3.2.26" ? "SHA-1" : stated.hash),
        "SHA-2, SHA-3 or SHAKE of 256 bits or more");
  }
  read_attributes(Reader(attributes.contents), stated, signer);
  signer.attributes = copy_of<Bytes>(attributes.whole);
  signer.attributes[0] = static_cast<std::uint8_t>(Tag::set);  // section 5.4
  return signer;
}

void add_algorithm(der::Writer& out, std::string_view oid, Tag tag = Tag::sequence) {
  out.nest(tag, [&] { out.oid(oid); });
}

}  // namespace

SignedData read(ByteView ber) {
  require(dump::starts_bundle(ber), "content that is not SignedData");
  const dump::Bundle bundle = dump::read_bundle(ber);
  require(dump::element_size(ber) == ber.size(), "more data after it");
  const dump::Signing signing = dump::read_signing(bundle);
  if (signing.signers.empty() || signing.has_content) {
    throw foreign(
        signing.has_content ? "CMS that holds its content" : "a PKCS#7 bundle of certificates",
        "a detached signature");
  }
  if (signing.signers.size() > most_signers) {
    throw LimitError("the CMS signature passes the limit of " + std::to_string(most_signers) +
                     " signers");
  }
  const std::string content = Reader(signing.content_type).oid();
  SignedData data;
  for (const ByteView& element : signing.signers) {
    try {
      data.signers.push_back(read_signer(element, content));
    } catch (const ForeignError&) {
      if (data.signers.empty() && &element == &signing.signers.back()) {
        throw;
      }
      data.has_others = true;
    }
  }
  return data;
}

Writer::Writer(const Algorithm& algorithm, std::span<const Bytes> certificates, ByteView own)
    : oid_(row_of(algorithm).oid) {
  const x509::Certificate certificate = x509::read_certificate(own);
  der::Writer out;
  out.nest(Tag::sequence, [&] {
    out.add(Tag::sequence, certificate.issuer);
    out.add(Tag::integer, certificate.serial);
  });
  identifier_ = copy_of<Bytes>(out.take());
  std::map<std::string_view, ByteView> in_order;  // as DER has the members of a SET
  for (const Bytes& each : certificates) {
    in_order.emplace(text_of(each), each);
  }
  for (const auto& [text, each] : in_order) {
    append(certificates_, each);
  }
}

// In the order of their lengths, and so DER's.
Bytes Writer::attributes(ByteView digest) const {
  der::Writer out;
  const auto attribute = [&](std::string_view type, const auto& write_value) {
    out.nest(Tag::sequence, [&] {
      out.oid(type);
      out.nest(Tag::set, write_value);
    });
  };
  out.nest(Tag::set, [&] {
    attribute(content_type, [&] { out.oid(data_type); });
    attribute(algorithm_protection, [&] {
      out.nest(Tag::sequence, [&] {
        add_algorithm(out, sha512);
        add_algorithm(out, oid_, Tag::constructed_1);
      });
    });
    attribute(message_digest, [&] { out.octet_string(digest); });
  });
  return copy_of<Bytes>(out.take());
}

std::string Writer::write(ByteView attributes, ByteView signature) const {
  der::Writer out;
  const auto signer_info = [&] {
    out.integer(1);
    out.element(identifier_);
    add_algorithm(out, sha512);
    out.add(Tag::constructed_0, Reader(attributes).contents(Tag::set));
    add_algorithm(out, oid_);
    out.octet_string(signature);
  };
  const auto signed_data = [&] {
    out.integer(1);
    out.nest(Tag::set, [&] { add_algorithm(out, sha512); });
    out.nest(Tag::sequence, [&] { out.oid(data_type); });
    out.add(Tag::constructed_0, certificates_);
    out.nest(Tag::set, [&] { out.nest(Tag::sequence, signer_info); });
  };
  out.nest(Tag::sequence, [&] {
    out.oid(signed_data_type);
    out.nest(Tag::constructed_0, [&] { out.nest(Tag::sequence, signed_data); });
  });
  return std::string(text_of(out.take()));
}

}  // namespace latcrypt::formats::cms
