#include "formats/signatures/signature_file.h"

#include "formats/encoding/base64.h"
#include "formats/encoding/pem.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/foreign.h"

namespace latcrypt::formats {
namespace {

using der::Tag;

constexpr std::string_view signature_format = "latcrypt-signature";

void check_version(std::uint64_t version) {
  if (version != format_version) {
    throw refusal("format version " + std::to_string(version), std::to_string(format_version),
                  "a later latcrypt may read it");
  }
}

Fingerprint read_fingerprint(ByteView bytes) {
  Fingerprint key{};
  if (bytes.size() != key.size()) {
    throw refusal("a key fingerprint of " + counted(bytes.size(), "byte"), "32");
  }
  std::ranges::copy(bytes, key.begin());
  return key;
}

Prehash read_prehash(const Algorithm& algorithm, std::string_view name) {
  if (!algorithm.has_signing_modes) {
    throw refusal("a pre-hash", "none for " + std::string(algorithm.name));
  }
  return prehash_from_name(name);
}

SignatureFile read_der(ByteView der) {
  der::Reader in = der::Reader::whole_sequence(der);
  check_version(in.integer());
  SignedBy signed_by;
  signed_by.algorithm = &algorithm_from_name(in.utf8_string());
  signed_by.key = read_fingerprint(in.octet_string());
  const ByteView signature = in.octet_string();
  if (in.next_is(Tag::utf8_string)) {
    signed_by.prehash = read_prehash(*signed_by.algorithm, in.utf8_string());
  }
  in.finish();
  return {Encoding::pem, signed_by, copy_of<Bytes>(signature)};
}

SecretBytes write_der(const SignedBy& signed_by, ByteView signature) {
  der::Writer out;
  out.nest(Tag::sequence, [&] {
    out.integer(format_version);
    out.utf8_string(signed_by.algorithm->name);
    out.octet_string(signed_by.key);
    out.octet_string(signature);
    if (signed_by.prehash != Prehash::none) {
      out.utf8_string(prehash_name(signed_by.prehash));
    }
  });
  return out.take();
}

SignatureFile read_json(std::string_view text) {
  const Json object = Json::parse(text);
  const SignedBy signed_by = read_signed_by(object, signature_format);
  object.allow_only({"format", "version", "algorithm", "key", "signature", "prehash"});
  return {Encoding::json, signed_by, object.at("signature").base64()};
}

std::string write_json(const SignedBy& signed_by, ByteView signature) {
  JsonLine object;
  object.string("format", signature_format).integer("version", format_version);
  object.string("algorithm", signed_by.algorithm->name).string("key", to_hex(signed_by.key));
  object.base64("signature", signature);
  if (signed_by.prehash != Prehash::none) {
    object.string("prehash", prehash_name(signed_by.prehash));
  }
  return object.line();
}

}  // namespace

SignedBy read_signed_by(const Json& object, std::string_view format) {
  if (const std::string& found = object.at("format").string(); found != format) {
    throw refusal("the format " + quote(found), quote(format));
  }
  check_version(object.at("version").integer());
  return read_signer(object);
}

SignedBy read_signer(const Json& object) {
  const Json* prehash = object.find("prehash");
  const Algorithm& algorithm = algorithm_from_name(object.at("algorithm").string());
  return {&algorithm, read_fingerprint(object.at("key").hex()),
          prehash != nullptr ? read_prehash(algorithm, prehash->string()) : Prehash::none};
}

SignatureFile read_signature(const Container& container) {
  SignatureFile file;
  if (container.content == Content::cms) {
    file.cms = cms::read(container.payload);
  } else if (container.content == Content::signature) {
    file = container.encoding == Encoding::json ? read_json(text_of(container.payload))
                                                : read_der(container.payload);
  } else if (container.encoding == Encoding::raw || container.encoding == Encoding::der) {
    file.signature = copy_of<Bytes>(container.payload);
    file.foreign = !container.foreign.empty() ? container.foreign
                                              : describe_foreign_signature(file.signature.size());
  } else if (!container.foreign.empty()) {
    throw foreign_signature(container.foreign);
  } else {
    throw refusal(describe(container.content), "a signature",
                  container.content == Content::manifest
                      ? "check a manifest with 'latcrypt batch verify --manifest'"
                      : "");
  }
  file.encoding = file.cms || file.signed_by ? container.encoding : Encoding::raw;
  file.wrapped = container.wrapped;
  return file;
}

std::string write_signature(const SignedBy& signed_by, ByteView signature, Encoding encoding) {
  switch (encoding) {
    case Encoding::pem:
      return to_pem_vartime(pem_label(Content::signature), write_der(signed_by, signature));
    case Encoding::json:
      return write_json(signed_by, signature);
    case Encoding::raw:
      return std::string(text_of(signature));
    default:
      throw FormatError("a signature has no DER form", "use pem, json or raw");
  }
}

}  // namespace latcrypt::formats
