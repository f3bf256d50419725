#include "cli/support/certs_cbom.h"

#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
#include "formats/encoding/text.h"
#include "formats/x509/time.h"

namespace latcrypt::cli {
namespace {

using formats::JsonLine;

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

JsonLine key_asset(const std::string& reference, const SubjectPublicKey::Summary& key) {
  JsonLine properties;
  properties.string("type", "public-key")
      .string("algorithmRef", algorithm_reference(key.algorithm));
  if (key.bits != 0) {
    properties.integer("size", key.bits);
  }
  return asset(reference, key.algorithm, "related-crypto-material",
               "relatedCryptoMaterialProperties", properties);
}

JsonLine certificate_asset(const CertificateVerdict& verdict, const CertificateFacts& facts,
                           const std::string& digest, const std::string& key_reference) {
  const std::string subject = facts.subject.text();
  JsonLine properties;
  properties.string("subjectName", subject).string("issuerName", facts.issuer.text());
  if (facts.period) {
    properties.string("notValidBefore", formats::x509::format_time(facts.period->first))
        .string("notValidAfter", formats::x509::format_time(facts.period->second));
  }
  properties.string("signatureAlgorithmRef", algorithm_reference(facts.algorithm))
      .string("subjectPublicKeyRef", key_reference)
      .string("certificateFormat", "X.509");
  const auto property = [](std::string_view name, std::string_view value) {
    return JsonLine().string("name", name).string("value", value);
  };
  return asset("certificate:" + digest, subject.empty() ? digest : subject, "certificate",
               "certificateProperties", properties)
      .objects("hashes", {JsonLine().string("alg", "SHA-256").string("content", digest)})
      .objects("properties", {property("latcrypt:status", name_of(verdict.validity)),
                              property("latcrypt:source", formats::printable(verdict.place.file) +
                                                              verdict.place.suffix())});
}

}  // namespace

class Cbom::Listener : public CertificateListener {
 public:
  explicit Listener(Cbom& whole) : whole_(whole) {}

  void see(const CertificateVerdict& verdict) override {
    if (!verdict.facts || !verdict.der) {
      return;
    }
    const CertificateFacts& facts = *verdict.facts;
    const SubjectPublicKey::Summary key = facts.key.summary();
    const formats::Sha256Digest digest = formats::sha256(*verdict.der);
    const formats::Sha256Digest key_digest = formats::sha256(facts.key.der);
    const std::string key_reference = "key:" + formats::to_hex(key_digest);
    components_.emplace_back(
        digest, certificate_asset(verdict, facts, formats::to_hex(digest), key_reference).text());
    components_.emplace_back(key_digest, key_asset(key_reference, key).text());
    algorithms_.try_emplace(key.algorithm);
    algorithms_[std::string(facts.algorithm)] = true;
  }

  void deliver() override {
    for (const auto& [digest, json] : std::exchange(components_, {})) {
      if (whole_.written_.insert(digest).second) {
        whole_.write_component(json);
      }
    }
    for (const auto& [name, signs] : std::exchange(algorithms_, {})) {
      whole_.algorithms_[name] |= signs;
    }
    whole_.file_.write(std::exchange(whole_.pending_, {}));
  }

 private:
  Cbom& whole_;
  std::vector<std::pair<formats::Sha256Digest, std::string>> components_;
  std::map<std::string, bool> algorithms_;
};

Cbom::Cbom(workflows::OutputFile& file, std::int64_t now) : file_(file), pending_(opening) {
  pending_.append(R"("version":")").append(version()).append(R"("}]},"timestamp":")");
  pending_.append(formats::x509::format_time(now)).append(R"("},"components":[)");
}

std::unique_ptr<CertificateListener> Cbom::listener() { return std::make_unique<Listener>(*this); }

void Cbom::write_component(std::string_view json) {
  pending_.append(std::exchange(separator_, ",\n")).append(json);
}

void Cbom::finish() {
  for (const auto& [name, signs] : algorithms_) {
    const Algorithm* ours = find_algorithm(name);
    const bool is_kem = ours != nullptr && ours->kind != "signature";
    JsonLine properties;
    if (signs || ours != nullptr) {
      properties.string("primitive", is_kem ? "kem" : "signature");
    }
    write_component(
        asset(algorithm_reference(name), name, "algorithm", "algorithmProperties", properties)
            .text());
  }
  file_.write(pending_ + "\n]}\n");
}

}  // namespace latcrypt::cli
