#include "workflows/certs/summary.h"

#include "formats/x509/name.h"

namespace latcrypt::workflows::certs {
namespace {

void add(CertificateBreakdown& breakdown, std::string_view name, CertificateCount count) {
  auto& rows = breakdown.by_name;
  auto row = rows.find(name);
  if (row == rows.end() && rows.size() < CertificateBreakdown::most_names) {
    row = rows.emplace(name, CertificateCount{}).first;
  }
  (row != rows.end() ? row->second : breakdown.others) += count;
}

void add(CertificateBreakdown& whole, const CertificateBreakdown& part) {
  for (const auto& [name, count] : part.by_name) {
    add(whole, name, count);
  }
  whole.others += part.others;
}

}  // namespace

void PortionSummary::count(const CertificateVerdict& verdict) {
  counts_.tally.add(verdict.outcome);
  ++counts_.by_validity[verdict.validity];
  if (!breakdowns_ || !verdict.facts) {
    return;
  }
  const ByteView issuer = verdict.facts->issuer.der;
  if (quoted_issuer_.empty() || !formats::equal_vartime(issuer, last_issuer_)) {
    last_issuer_.assign(issuer.begin(), issuer.end());
    quoted_issuer_ = formats::x509::quote_name(issuer);
  }
  const CertificateCount one{1, is_good(verdict.validity) ? 1U : 0U};
  add(counts_.by_algorithm, verdict.facts->algorithm, one);
  add(counts_.by_issuer, quoted_issuer_, one);
}

void PortionSummary::move_to(CertificateSummary& whole) {
  whole.tally.ok += counts_.tally.ok;
  whole.tally.invalid += counts_.tally.invalid;
  whole.tally.errors += counts_.tally.errors;
  for (const auto& [validity, count] : counts_.by_validity) {
    whole.by_validity[validity] += count;
  }
  add(whole.by_algorithm, counts_.by_algorithm);
  add(whole.by_issuer, counts_.by_issuer);
  counts_ = {};
}

}  // namespace latcrypt::workflows::certs
