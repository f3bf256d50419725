#include "workflows/certs/summary.h"

#include "formats/x509/name.h"

void latcrypt::CertificateBreakdown::add(std::string_view name, CertificateCount count) {
  auto row = by_name.find(name);
  if (row == by_name.end() && by_name.size() < most_names) {
    row = by_name.emplace(name, CertificateCount{}).first;
  }
  (row != by_name.end() ? row->second : others) += count;
}

void latcrypt::CertificateBreakdown::add(const CertificateBreakdown& more) {
  for (const auto& [name, count] : more.by_name) {
    add(name, count);
  }
  others += more.others;
}

namespace latcrypt::workflows::certs {

void PortionSummary::count(const CertificateVerdict& verdict) {
  counts_.tally.add(verdict.outcome);
  ++counts_.by_validity[verdict.validity];
  counts_.revocation.good_and_checked +=
      is_good(verdict.validity) && verdict.revocation_checked ? 1 : 0;
  if (!breakdowns_ || !verdict.facts) {
    return;
  }
  const CertificateCount one{1, is_good(verdict.validity) ? 1U : 0U};
  counts_.by_algorithm.add(verdict.facts->algorithm, one);
  counts_.by_issuer.add(quoted_issuers_.get(verdict.facts->issuer.der, formats::x509::quote_name),
                        one);
}

void PortionSummary::move_to(CertificateSummary& whole) {
  whole.tally.ok += counts_.tally.ok;
  whole.tally.invalid += counts_.tally.invalid;
  whole.tally.errors += counts_.tally.errors;
  whole.revocation.good_and_checked += counts_.revocation.good_and_checked;
  for (const auto& [validity, count] : counts_.by_validity) {
    whole.by_validity[validity] += count;
  }
  whole.by_algorithm.add(counts_.by_algorithm);
  whole.by_issuer.add(counts_.by_issuer);
  counts_ = {};
}

}  // namespace latcrypt::workflows::certs
