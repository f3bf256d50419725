#include "workflows/reports/verdict_lines.h"

#include <array>
#include <utility>

#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
#include "formats/encoding/sha256.h"
#include "formats/encoding/text.h"
#include "formats/memo.h"
#include "formats/reports/csv_line.h"
#include "formats/x509/time.h"
#include "workflows/reports/explanation.h"

namespace latcrypt::workflows::reports {
namespace {

constexpr auto fact_names = std::to_array<std::string_view>(
    {"index", "source", "sha256", "subject", "issuer", "algorithm", "status", "reason", "serial",
     "not_before", "not_after", "key_algorithm", "key_bits", "alt_names", "anchor",
     "revocation_checked", "quantum_safe", "revoked_at", "revocation_reason"});

class LineWriter : public CertificateListener {
 public:
  LineWriter(const CertificateReports& reports, std::string& heading)
      : reports_(reports), heading_(heading) {}

  void see(const CertificateVerdict& verdict) override;
  void deliver() override;

 private:
  const std::string& issuer_text(const DistinguishedName& name) {
    return issuers_.get(name.der, [&](ByteView /*der*/) { return name.text(); });
  }
  void add_text(const CertificateVerdict& verdict);
  // Gives `row` each fact that is known, in the order of `fact_names`.
  template <class Row>
  void describe(const CertificateVerdict& verdict, Row& row);

  const CertificateReports& reports_;
  std::string& heading_;
  std::string lines_;
  std::string subject_;  // kept for its memory
  formats::Memo<std::string> issuers_;
  // Neighbours often have one file.
  std::string last_file_;
  std::string printable_file_;
};

void LineWriter::see(const CertificateVerdict& verdict) {
  if (reports_.failures_only && is_good(verdict.validity)) {
    return;
  }
  if (reports_.form == LineForm::text) {
    add_text(verdict);
  } else if (reports_.form == LineForm::json) {
    formats::JsonLine row;
    describe(verdict, row);
    lines_ += row.line();
  } else {
    formats::CsvLine row(fact_names, lines_);
    describe(verdict, row);
    row.finish();
  }
}

void LineWriter::deliver() {
  if (!heading_.empty()) {
    reports_.on_lines(std::exchange(heading_, {}));
  }
  reports_.on_lines(lines_);
  lines_.clear();
}

void LineWriter::add_text(const CertificateVerdict& verdict) {
  if (verdict.place.file != last_file_) {
    last_file_ = verdict.place.file;
    printable_file_ = formats::printable(last_file_);
  }
  lines_.append(printable_file_).append(verdict.place.suffix());
  if (verdict.facts && !verdict.facts->subject.der.empty()) {
    verdict.facts->subject.append_to(lines_.append(" \""));
    lines_ += '"';
  }
  const std::string why = explanation(verdict, reports_.words_for);
  if (is_good(verdict.validity)) {
    lines_.append(why.empty() ? ": OK\n" : ": OK (" + why + ")\n");
  } else {
    lines_.append(": FAILED (").append(name_of(verdict.validity)).append(": " + why + ")\n");
  }
}

template <class Row>
void LineWriter::describe(const CertificateVerdict& verdict, Row& row) {
  const std::optional<CertificateFacts>& facts = verdict.facts;
  row.integer("index", verdict.index);
  row.file_name("source", std::string(verdict.place.file) + verdict.place.suffix());
  if (verdict.der) {
    row.string("sha256", formats::to_hex(formats::sha256(*verdict.der)));
  }
  if (facts) {
    subject_.clear();
    facts->subject.append_to(subject_);
    row.string("subject", subject_);
    row.string("issuer", issuer_text(facts->issuer));
    row.string("algorithm", facts->algorithm);
  }
  row.string("status", name_of(verdict.validity));
  if (const std::string why = explanation(verdict, reports_.words_for); !why.empty()) {
    row.string("reason", why);
  }
  if (!facts) {
    return;
  }
  row.string("serial", formats::to_hex(facts->serial));
  if (facts->period) {
    row.string("not_before", formats::x509::format_time(facts->period->first));
    row.string("not_after", formats::x509::format_time(facts->period->second));
  }
  const SubjectPublicKey::Summary key = facts->key.summary();
  row.string("key_algorithm", key.algorithm);
  if (key.bits != 0) {
    row.integer("key_bits", key.bits);
  }
  row.strings("alt_names", facts->alt_names.list());
  if (verdict.anchor) {
    row.string("anchor", issuer_text(*verdict.anchor));
    row.boolean("revocation_checked", verdict.revocation_checked);
    row.boolean("quantum_safe", verdict.quantum_safe);
  }
  if (verdict.reason && verdict.reason->cause == cause::revoked) {
    row.string("revoked_at", verdict.reason->found);
    row.string("revocation_reason", verdict.reason->detail);
  }
}

}  // namespace

VerdictLines::VerdictLines(const CertificateReports& reports)
    : reports_(reports),
      heading_(reports.form == LineForm::csv ? formats::CsvLine::heading(fact_names) : "") {}

std::unique_ptr<CertificateListener> VerdictLines::listener() {
  return std::make_unique<LineWriter>(reports_, heading_);
}

}  // namespace latcrypt::workflows::reports
