#include "workflows/reports/assets.h"

#include "workflows/reports/explanation.h"

namespace latcrypt::workflows::reports {

namespace cbom = formats::cbom;

class Assets::Collector : public CertificateListener {
 public:
  explicit Collector(Assets& whole) : whole_(whole) {}

  void see(const CertificateVerdict& verdict) override {
    if (!verdict.facts || !verdict.der) {
      return;
    }
    const CertificateFacts& facts = *verdict.facts;
    const SubjectPublicKey::Summary summary = facts.key.summary();
    const cbom::KeyAsset key{formats::sha256(facts.key.der), summary.algorithm, summary.bits};
    const cbom::CertificateAsset certificate{.digest = formats::sha256(*verdict.der),
                                             .key_digest = key.digest,
                                             .subject = facts.subject.text(),
                                             .issuer = facts.issuer.text(),
                                             .period = facts.period,
                                             .algorithm = facts.algorithm,
                                             .status = name_of(verdict.validity),
                                             .source = printable_place(verdict.place)};
    components_.emplace_back(certificate.digest, component(certificate));
    components_.emplace_back(key.digest, component(key));
    algorithms_.try_emplace(summary.algorithm);
    algorithms_[std::string(facts.algorithm)] = true;
  }

  void deliver() override {
    for (const auto& [digest, json] : std::exchange(components_, {})) {
      if (whole_.written_.insert(digest).second) {
        whole_.writer_.add(json);
      }
    }
    for (const auto& [name, signs] : std::exchange(algorithms_, {})) {
      whole_.algorithms_[name] |= signs;
    }
    whole_.file_.write(whole_.writer_.take());
  }

 private:
  Assets& whole_;
  std::vector<std::pair<formats::Sha256Digest, std::string>> components_;
  std::map<std::string, bool> algorithms_;
};

std::unique_ptr<CertificateListener> Assets::listener() {
  return std::make_unique<Collector>(*this);
}

void Assets::finish() {
  for (const auto& [name, signs] : algorithms_) {
    writer_.add(component(cbom::AlgorithmAsset{name, signs}));
  }
  writer_.close();
  file_.write(writer_.take());
}

}  // namespace latcrypt::workflows::reports
