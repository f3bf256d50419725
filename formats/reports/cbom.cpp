#include "formats/reports/cbom.h"

#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
#include "formats/x509/time.h"

namespace latcrypt::formats::cbom {
namespace {

JsonLine asset(std::string_view reference, std::string_view name, std::string_view type,
               std::string_view member, const JsonLine& properties) {
  return JsonLine()
      .string("type", "cryptographic-asset")
      .string("bom-ref", reference)
      .string("name", name)
      .object("cryptoProperties", JsonLine().string("assetType", type).object(member, properties));
}

std::string algorithm_reference(std::string_view name) {
  return std::string("algorithm:").append(name);
}

std::string key_reference(const Sha256Digest& digest) { return "key:" + to_hex(digest); }

}  // namespace

std::string component(const KeyAsset& key) {
  JsonLine properties;
  properties.string("type", "public-key")
      .string("algorithmRef", algorithm_reference(key.algorithm));
  if (key.bits != 0) {
    properties.integer("size", key.bits);
  }
  return asset(key_reference(key.digest), key.algorithm, "related-crypto-material",
               "relatedCryptoMaterialProperties", properties)
      .text();
}

std::string component(const CertificateAsset& certificate) {
  const std::string digest = to_hex(certificate.digest);
  JsonLine properties;
  properties.string("subjectName", certificate.subject).string("issuerName", certificate.issuer);
  if (certificate.period) {
    properties.string("notValidBefore", x509::format_time(certificate.period->first))
        .string("notValidAfter", x509::format_time(certificate.period->second));
  }
  properties.string("signatureAlgorithmRef", algorithm_reference(certificate.algorithm))
      .string("subjectPublicKeyRef", key_reference(certificate.key_digest))
      .string("certificateFormat", "X.509");
  const auto property = [](std::string_view name, std::string_view value) {
    return JsonLine().string("name", name).string("value", value);
  };
  return asset("certificate:" + digest, certificate.subject.empty() ? digest : certificate.subject,
               "certificate", "certificateProperties", properties)
      .objects("hashes", {JsonLine().string("alg", "SHA-256").string("content", digest)})
      .objects("properties", {property("latcrypt:status", certificate.status),
                              property("latcrypt:source", certificate.source)})
      .text();
}

std::string component(const AlgorithmAsset& algorithm) {
  const Algorithm* ours = find_algorithm(algorithm.name);
  const bool is_kem = ours != nullptr && ours->kind != "signature";
  JsonLine properties;
  if (algorithm.has_signed || ours != nullptr) {
    properties.string("primitive", is_kem ? "kem" : "signature");
  }
  return asset(algorithm_reference(algorithm.name), algorithm.name, "algorithm",
               "algorithmProperties", properties)
      .text();
}

Writer::Writer(std::int64_t time) : text_(opening) {
  text_.append(R"("version":")").append(version()).append(R"("}]},"timestamp":")");
  text_.append(x509::format_time(time)).append(R"("},"components":[)");
}

void Writer::add(std::string_view component) {
  text_.append(std::exchange(separator_, ",\n")).append(component);
}

}  // namespace latcrypt::formats::cbom
