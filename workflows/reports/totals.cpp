#include "workflows/reports/totals.h"

#include <algorithm>
#include <tuple>

#include "formats/encoding/text.h"

namespace latcrypt::workflows::reports {

formats::CountRows verdict_rows(const CertificateSummary& summary) {
  formats::CountRows rows;
  for (const auto& [validity, count] : summary.by_validity) {
    rows.insert(rows.begin(),
                {std::string(name_of(validity)), count, is_good(validity) ? count : 0});
  }
  return rows;
}

formats::CountRows leading_rows(const CertificateBreakdown& breakdown) {
  constexpr std::size_t rows_shown = 20;
  formats::CountRows rows;
  for (const auto& [name, count] : breakdown.by_name) {
    rows.push_back({name, count.all, count.good});
  }
  std::ranges::sort(rows, [](const formats::CountRow& a, const formats::CountRow& b) {
    return std::tie(b.all, a.name) < std::tie(a.all, b.name);
  });
  CertificateCount others = breakdown.others;
  for (; rows.size() > rows_shown; rows.pop_back()) {
    others += {rows.back().all, rows.back().good};
  }
  if (others.all != 0) {
    rows.push_back({"all others", others.all, others.good});
  }
  return rows;
}

std::vector<std::string> closing_remarks(const CertificateSettings& settings,
                                         const CertificateSummary& summary) {
  using formats::counted;
  std::vector<std::string> remarks;
  if (summary.rows_without_certificate != 0) {
    remarks.push_back("skipped " + counted(summary.rows_without_certificate, "row") +
                      " without a certificate");
  }
  const RevocationCounts& data = summary.revocation;
  if (data.crls + data.responses == 0) {
    remarks.emplace_back(settings.signatures_only
                             ? "revocation was not checked"
                             : "revocation was not checked: there was no CRL or OCSP response");
    return remarks;
  }
  remarks.push_back("revocation was checked along the whole path for " +
                    std::to_string(data.good_and_checked) + " of " +
                    counted(summary.tally.ok, "good certificate") + ", from " +
                    counted(data.crls, "CRL") + " and " + counted(data.responses, "OCSP response"));
  if (data.unverified + data.not_current != 0) {
    remarks.back() += " (" + std::to_string(data.unverified) + " signed by no known key, " +
                      std::to_string(data.not_current) + " not current)";
  }
  return remarks;
}

}  // namespace latcrypt::workflows::reports
