#include "cli/support/certs_facts.h"

#include <array>

#include "cli/support/words.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
#include "formats/encoding/sha256.h"
#include "formats/encoding/text.h"
#include "formats/x509/time.h"

namespace latcrypt::cli {
namespace {

constexpr auto fact_names = std::to_array<std::string_view>(
    {"index", "source", "sha256", "subject", "issuer", "algorithm", "status", "reason", "serial",
     "not_before", "not_after", "key_algorithm", "key_bits", "alt_names", "anchor",
     "revocation_checked", "quantum_safe", "revoked_at", "revocation_reason"});

// RFC 4180, with the calls of a JsonLine.
class CsvLine {
 public:
  explicit CsvLine(std::string& out) : out_(out) {}

  // A spreadsheet would compute a cell that begins as a formula does, and may split at a semicolon.
  void string(std::string_view name, std::string_view text) {
    for (; fact_names.at(column_) != name; ++column_) {
      out_ += ',';
    }
    const bool is_formula =
        !text.empty() && text.find_first_of("=+-@") == text.find_first_not_of(' ');
    if (!is_formula && text.find_first_of(",;\"") == std::string_view::npos) {
      out_ += text;
      return;
    }
    out_ += is_formula ? "\"'" : "\"";
    for (const char symbol : text) {
      out_.append(symbol == '"' ? 2 : 1, symbol);
    }
    out_ += '"';
  }
  void file_name(std::string_view name, std::string_view path) {
    string(name, formats::printable(path));
  }
  void integer(std::string_view name, std::uint64_t value) { string(name, std::to_string(value)); }
  void boolean(std::string_view name, bool value) { string(name, value ? "true" : "false"); }
  void strings(std::string_view name, std::span<const std::string> texts) {
    std::string joined;
    for (const std::string& text : texts) {
      joined.append(joined.empty() ? "" : ", ").append(text);
    }
    string(name, joined);
  }
  void finish() { out_.append(fact_names.size() - 1 - column_, ',').append("\n"); }

 private:
  std::string& out_;
  std::size_t column_ = 0;
};

}  // namespace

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

const std::string& NameText::of(const DistinguishedName& name) {
  if (!formats::equal_vartime(name.der, der_)) {
    der_.assign(name.der.begin(), name.der.end());
    text_.clear();
    name.append_to(text_);
  }
  return text_;
}

template <class Row>
void FactWriter::describe(const CertificateVerdict& verdict, Row& row) {
  const std::optional<CertificateFacts>& facts = verdict.facts;
  row.integer("index", verdict.index);
  row.file_name("source", std::string(verdict.place.file) + verdict.place.suffix());
  if (verdict.der) {
    row.string("sha256", formats::to_hex(formats::sha256(*verdict.der)));
  }
  if (facts) {
    row.string("subject", subject_.of(facts->subject));
    row.string("issuer", issuer_.of(facts->issuer));
    row.string("algorithm", facts->algorithm);
  }
  row.string("status", name_of(verdict.validity));
  if (const std::string why = explanation(verdict); !why.empty()) {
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
    row.string("anchor", anchor_.of(*verdict.anchor));
    row.boolean("revocation_checked", verdict.revocation_checked);
    row.boolean("quantum_safe", verdict.quantum_safe);
  }
  if (verdict.reason && verdict.reason->cause == cause::revoked) {
    row.string("revoked_at", verdict.reason->found);
    row.string("revocation_reason", verdict.reason->detail);
  }
}

std::string FactWriter::csv_heading() {
  std::string heading;
  CsvLine row(heading);
  for (const std::string_view name : fact_names) {
    row.string(name, name);
  }
  row.finish();
  return heading;
}

void FactWriter::append_json(const CertificateVerdict& verdict, std::string& out) {
  formats::JsonLine row;
  describe(verdict, row);
  out += row.line();
}

void FactWriter::append_csv(const CertificateVerdict& verdict, std::string& out) {
  CsvLine row(out);
  describe(verdict, row);
  row.finish();
}

}  // namespace latcrypt::cli
