#include "cli/support/certs_summary.h"

#include <algorithm>

#include "cli/support/console.h"
#include "formats/encoding/text.h"
#include "workflows/reports/totals.h"

namespace latcrypt::cli {
namespace {

std::string column(std::string_view text) {
  constexpr std::size_t width = 10;
  return std::string(width - std::min(width, text.size()), ' ').append(text);
}

std::string column(std::uint64_t count) { return column(std::to_string(count)); }

void print_breakdown(std::string_view title, const CertificateBreakdown& breakdown) {
  const formats::CountRows rows = workflows::reports::leading_rows(breakdown);
  if (!rows.empty()) {
    note(column("count").append(column("good")).append("  ").append(title));
  }
  for (const auto& [name, all, good] : rows) {
    note(column(all).append(column(good)).append("  ").append(name));
  }
}

}  // namespace

void print_collected(const std::string& file, const CertificateSummary& summary) {
  using formats::counted;
  const auto& counts = summary.collected;
  if (!counts) {
    print_error(formats::printable(file) + ": not written, since it would be incomplete", "");
    return;
  }
  note("wrote " + counted(counts->certificates, "issuer") + ", " + counted(counts->crls, "CRL") +
       " and " + counted(counts->responses, "OCSP response") + " to " + formats::printable(file));
}

void print_tables(const CertificateSettings& settings, const CertificateSummary& summary) {
  if (!summary.by_validity.empty()) {
    note(column("count").append("  verdict"));
  }
  for (const formats::CountRow& row : workflows::reports::verdict_rows(summary)) {
    note(column(row.all).append("  ").append(row.name));
  }
  print_breakdown("algorithm", summary.by_algorithm);
  print_breakdown("issuer", summary.by_issuer);
  std::ranges::for_each(workflows::reports::closing_remarks(settings, summary), note);
}

}  // namespace latcrypt::cli
