#include "cli/support/certs_report.h"

#include <algorithm>
#include <tuple>

#include "cli/support/console.h"
#include "cli/support/words.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
#include "formats/encoding/sha256.h"
#include "formats/encoding/text.h"

namespace latcrypt::cli {
namespace {

// Its reason, or its remarks, or nothing.
std::string explanation(const CertificateVerdict& verdict) {
  std::string text;
  if (!verdict.issuer_at_fault.empty()) {
    text.append("issuer ").append(verdict.issuer_at_fault).append(": ");
  }
  if (verdict.underlying) {
    text.append(name_of(*verdict.underlying)).append(": ");
  }
  if (verdict.reason) {
    text.append(words_for(*verdict.reason));
  }
  for (const Reason& remark : verdict.remarks) {
    text.append(text.empty() ? "" : "; ").append(words_for(remark));
  }
  return text;
}

class CertificatePrinter : public CertificateListener {
 public:
  CertificatePrinter(bool json, bool failures_only) : json_(json), failures_only_(failures_only) {}

  void see(const CertificateVerdict& verdict) override {
    if (failures_only_ && is_good(verdict.validity)) {
      return;
    }
    subject_.clear();
    if (verdict.facts) {
      verdict.facts->subject.append_to(subject_);
    }
    json_ ? add_json(verdict) : add_text(verdict);
  }

  void deliver() override {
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
    if (!subject_.empty()) {
      lines_.append(" \"").append(subject_).append("\"");
    }
    const std::string why = explanation(verdict);
    if (is_good(verdict.validity)) {
      lines_.append(why.empty() ? ": OK\n" : ": OK (" + why + ")\n");
    } else {
      lines_.append(": FAILED (").append(name_of(verdict.validity)).append(": " + why + ")\n");
    }
  }

  void add_json(const CertificateVerdict& verdict) {
    formats::JsonLine object;
    object.integer("index", verdict.index);
    object.file_name("source", std::string(verdict.place.file) + verdict.place.suffix());
    if (verdict.der) {
      object.string("sha256", formats::to_hex(formats::sha256(*verdict.der)));
    }
    if (verdict.facts) {
      object.string("subject", subject_).string("issuer", issuer_text(verdict.facts->issuer));
      object.string("algorithm", verdict.facts->algorithm);
    }
    object.string("status", name_of(verdict.validity));
    if (const std::string why = explanation(verdict); !why.empty()) {
      object.string("reason", why);
    }
    lines_ += object.line();
  }

  const std::string& issuer_text(const DistinguishedName& name) {
    if (!formats::equal_vartime(name.der, last_issuer_)) {
      last_issuer_.assign(name.der.begin(), name.der.end());
      issuer_.clear();
      name.append_to(issuer_);
    }
    return issuer_;
  }

  bool json_;
  bool failures_only_;
  std::string lines_;
  std::string subject_;
  // Neighbours often have one file and one issuer, so the text of the last is kept.
  std::string last_file_;
  std::string printable_file_;
  formats::Bytes last_issuer_;
  std::string issuer_;
};

std::string column(std::string_view text) {
  constexpr std::size_t width = 10;
  return std::string(width - std::min(width, text.size()), ' ').append(text);
}

std::string column(std::uint64_t count) { return column(std::to_string(count)); }

void print_breakdown(std::string_view title, const CertificateBreakdown& breakdown) {
  constexpr std::size_t rows_shown = 20;
  std::vector<std::pair<std::string_view, CertificateCount>> rows(breakdown.by_name.begin(),
                                                                  breakdown.by_name.end());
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
  if (!rows.empty()) {
    note(column("count").append(column("good")).append("  ").append(title));
  }
  for (const auto& [name, count] : rows) {
    note(column(count.all).append(column(count.good)).append("  ").append(name));
  }
}

}  // namespace

MakeCertificateListener certificate_printers(bool json, bool failures_only) {
  return [=] { return std::make_unique<CertificatePrinter>(json, failures_only); };
}

void print_tables(const CertificateSummary& summary) {
  if (!summary.by_validity.empty()) {
    note(column("count").append("  verdict"));
  }
  for (auto row = summary.by_validity.rbegin(); row != summary.by_validity.rend(); ++row) {
    note(column(row->second).append("  ").append(name_of(row->first)));
  }
  print_breakdown("algorithm", summary.by_algorithm);
  print_breakdown("issuer", summary.by_issuer);
}

}  // namespace latcrypt::cli
