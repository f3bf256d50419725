#include "cli/support/certs_report.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "cli/support/certs_facts.h"
#include "cli/support/console.h"
#include "formats/encoding/text.h"

namespace latcrypt::cli {
namespace {

class CertificatePrinter : public CertificateListener {
 public:
  CertificatePrinter(LineForm form, bool failures_only, std::shared_ptr<std::string> heading)
      : form_(form), failures_only_(failures_only), heading_(std::move(heading)) {}

  void see(const CertificateVerdict& verdict) override {
    if (failures_only_ && is_good(verdict.validity)) {
      return;
    }
    if (form_ == LineForm::text) {
      add_text(verdict);
    } else if (form_ == LineForm::json) {
      facts_.append_json(verdict, lines_);
    } else {
      facts_.append_csv(verdict, lines_);
    }
  }

  void deliver() override {
    print(std::exchange(*heading_, {}));
    print(lines_);
    lines_.clear();
  }

 private:
  void add_text(const CertificateVerdict& verdict) {
    if (verdict.place.file != last_file_) {
      last_file_ = verdict.place.file;
      printable_file_ = formats::printable(last_file_);
    }
    lines_.append(printable_file_).append(verdict.place.suffix());
    if (verdict.facts && !verdict.facts->subject.der.empty()) {
      verdict.facts->subject.append_to(lines_.append(" \""));
      lines_ += '"';
    }
    const std::string why = explanation(verdict);
    if (is_good(verdict.validity)) {
      lines_.append(why.empty() ? ": OK\n" : ": OK (" + why + ")\n");
    } else {
      lines_.append(": FAILED (").append(name_of(verdict.validity)).append(": " + why + ")\n");
    }
  }

  LineForm form_;
  bool failures_only_;
  std::string lines_;
  std::shared_ptr<std::string> heading_;  // until one of the printers has printed it
  FactWriter facts_;
  // Neighbours often have one file, so the text of the last is kept.
  std::string last_file_;
  std::string printable_file_;
};

std::string column(std::string_view text) {
  constexpr std::size_t width = 10;
  return std::string(width - std::min(width, text.size()), ' ').append(text);
}

std::string column(std::uint64_t count) { return column(std::to_string(count)); }

void print_breakdown(std::string_view title, const CertificateBreakdown& breakdown) {
  const CountRows rows = leading_rows(breakdown);
  if (!rows.empty()) {
    note(column("count").append(column("good")).append("  ").append(title));
  }
  for (const auto& [name, count] : rows) {
    note(column(count.all).append(column(count.good)).append("  ").append(name));
  }
}

}  // namespace

MakeCertificateListener certificate_printers(LineForm form, bool failures_only) {
  const auto heading =
      std::make_shared<std::string>(form == LineForm::csv ? FactWriter::csv_heading() : "");
  return [=] { return std::make_unique<CertificatePrinter>(form, failures_only, heading); };
}

CountRows verdict_rows(const CertificateSummary& summary) {
  CountRows rows;
  for (const auto& [validity, count] : summary.by_validity) {
    rows.emplace(rows.begin(), name_of(validity),
                 CertificateCount{count, is_good(validity) ? count : 0});
  }
  return rows;
}

CountRows leading_rows(const CertificateBreakdown& breakdown) {
  constexpr std::size_t rows_shown = 20;
  CountRows rows(breakdown.by_name.begin(), breakdown.by_name.end());
  std::ranges::sort(rows, [](const auto& a, const auto& b) {
    return std::tie(b.second.all, a.first) < std::tie(a.second.all, b.first);
  });
  CertificateCount others = breakdown.others;
  for (; rows.size() > rows_shown; rows.pop_back()) {
    others += rows.back().second;
  }
  if (others.all != 0) {
    rows.emplace_back("all others", others);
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
  for (const auto& [name, count] : verdict_rows(summary)) {
    note(column(count.all).append("  ").append(name));
  }
  print_breakdown("algorithm", summary.by_algorithm);
  print_breakdown("issuer", summary.by_issuer);
  std::ranges::for_each(closing_remarks(settings, summary), note);
}

}  // namespace latcrypt::cli
