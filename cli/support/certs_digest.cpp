#include "cli/support/certs_digest.h"

#include <chrono>
#include <utility>

#include "cli/support/certs_facts.h"
#include "formats/encoding/text.h"

namespace latcrypt::cli {
namespace {

class DigestListener : public CertificateListener {
 public:
  explicit DigestListener(DumpDigest& whole) : whole_(whole), part_{whole.now} {}

  void see(const CertificateVerdict& verdict) override { part_.add(verdict); }
  void deliver() override { whole_.add(std::exchange(part_, {whole_.now})); }

 private:
  DumpDigest& whole_;
  DumpDigest part_;
};

// The size is part of the name only where it varies.
std::string key_kind(const SubjectPublicKey::Summary& key) {
  const bool varies =
      key.algorithm.starts_with("rsa") || key.algorithm == "ec" || key.algorithm == "dsa";
  return varies && key.bits != 0 ? key.algorithm + ", " + formats::counted(key.bits, "bit")
                                 : key.algorithm;
}

}  // namespace

int month_of(std::int64_t time) {
  using namespace std::chrono;
  const year_month_day date(floor<days>(sys_seconds(seconds(time))));
  return 12 * static_cast<int>(date.year()) +
         static_cast<int>(static_cast<unsigned>(date.month())) - 1;
}

void DumpDigest::add(const CertificateVerdict& verdict) {
  const bool good = is_good(verdict.validity);
  const CertificateCount one{1, good ? 1U : 0U};
  anchored += verdict.anchor ? 1 : 0;
  quantum_safe += verdict.quantum_safe ? 1 : 0;
  if (!good && failures[verdict.validity].size() < failures_kept) {
    failures[verdict.validity].push_back(
        {formats::printable(verdict.place.file) + verdict.place.suffix(),
         verdict.facts ? verdict.facts->subject.text() : "", explanation(verdict)});
  }
  if (!verdict.facts) {
    return;
  }
  by_key.add(key_kind(verdict.facts->key.summary()), one);
  if (const auto& period = verdict.facts->period; period && period->second >= now) {
    const auto ahead = static_cast<std::size_t>(month_of(period->second) - month_of(now));
    by_expiry.at(std::min(ahead, months)) += one;
  }
}

void DumpDigest::add(DumpDigest later) {
  by_key.add(later.by_key);
  for (std::size_t i = 0; i < by_expiry.size(); ++i) {
    by_expiry.at(i) += later.by_expiry.at(i);
  }
  anchored += later.anchored;
  quantum_safe += later.quantum_safe;
  for (auto& [validity, examples] : later.failures) {
    std::vector<Example>& kept = failures[validity];
    examples.resize(std::min(examples.size(), failures_kept - kept.size()));
    std::ranges::move(examples, std::back_inserter(kept));
  }
}

std::unique_ptr<CertificateListener> DumpDigest::listener() {
  return std::make_unique<DigestListener>(*this);
}

}  // namespace latcrypt::cli
