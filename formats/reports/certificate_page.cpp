#include "formats/reports/certificate_page.h"

#include <algorithm>
#include <sstream>

#include "formats/encoding/text.h"
#include "formats/x509/time.h"

namespace latcrypt::formats {
namespace {

constexpr std::string_view page_head =
    R"(<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Certificate report</title>
<style>
:root { color-scheme: light dark; --good: #2f7fc1; --bad: #e07b28; --line: #8884 }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem }
h2 { font-size: 1.1rem; margin: 1.8rem 0 .4rem } h3 { font-size: 1rem; margin: 1.2rem 0 .2rem }
p, li, td { overflow-wrap: anywhere } p { margin: .3rem 0 }
.tiles, .charts { display: grid; gap: 0 2.5rem }
.tiles { grid-template-columns: repeat(auto-fit, minmax(10rem, 1fr)); gap: 1rem; margin: 1.2rem 0 }
.tiles div { border: 1px solid var(--line); border-radius: 6px; padding: .6rem .9rem }
.tiles b { display: block; font-size: 1.7rem }
.charts { grid-template-columns: repeat(auto-fit, minmax(min(30rem, 100%), 1fr)) }
table { border-collapse: collapse; width: 100%; table-layout: fixed }
td, th { padding: .15rem .6rem .15rem 0; text-align: left; border-top: 1px solid var(--line) }
th { font-weight: 600; border: 0 } .failures td { vertical-align: top }
.count { text-align: right; width: 4.6rem; font-variant-numeric: tabular-nums } .bar { width: 26% }
i { display: inline-block; height: .75rem; min-width: 2px; print-color-adjust: exact }
.good { background: var(--good) } .bad { background: var(--bad) } p i { width: .75rem }
</style>
<h1>Certificate report</h1>
)";

// For text between tags.
std::string as_html(std::string_view text) {
  constexpr std::size_t longest = 1000;
  std::string html;
  for (const char symbol : text) {
    if (html.size() >= longest && (symbol & 0xc0) != 0x80) {
      return html + "…";
    }
    html += symbol == '&'   ? "&amp;"
            : symbol == '<' ? "&lt;"
            : symbol == '>' ? "&gt;"
                            : std::string{symbol};
  }
  return html;
}

// Rounded down, so that only all is 100%.
std::string percent(std::uint64_t part, std::uint64_t whole) {
  const std::uint64_t thousandths = 1000 * part / std::max<std::uint64_t>(whole, 1);
  return std::to_string(thousandths / 10) + '.' + std::to_string(thousandths % 10) + '%';
}

void write_chart(std::ostream& page, std::string_view title, std::string_view heading,
                 const CountRows& rows) {
  std::uint64_t most = 0;
  for (const auto& [name, all, good] : rows) {
    most = name != CertificatePage::later_row ? std::max(most, all) : most;
  }
  page << "<section><h2>" << title << "</h2>\n<table><tr><th>" << heading
       << "<th class=count>All<th class=count>Good<th class=bar>\n";
  for (const auto& [name, all, good] : rows) {
    page << "<tr><td>" << as_html(name) << "<td class=count>" << all << "<td class=count>" << good
         << "<td>";
    for (const auto& [style, part] : {std::pair("good", good), {"bad", all - good}}) {
      if (part != 0 && name != CertificatePage::later_row) {
        page << "<i class=" << style << " style=\"width:" << percent(part, most + most / 20)
             << "\"></i>";
      }
    }
    page << '\n';
  }
  page << "</table></section>\n";
}

void write_terms(std::ostream& page, const CertificatePage::Terms& terms) {
  constexpr std::size_t names_shown = 5;
  const auto list = [&](std::string_view title, std::span<const std::string> names) {
    for (std::size_t i = 0; i < std::min(names.size(), names_shown); ++i) {
      page << (i == 0 ? "<p>" + std::string(title) + ": " : ", ") << as_html(printable(names[i]));
    }
    page << (names.size() > names_shown ? " and others\n" : "\n");
  };
  list("Dump", terms.dump);
  list("Anchors", terms.anchors);
  list("Policies", terms.policies);
  page << "<p>"
       << (terms.signatures_only ? "Only signatures were checked, and no trust, at " : "Judged at ")
       << x509::format_time(terms.time);
  if (terms.purpose) {
    page << ", for " << as_html(*terms.purpose);
  }
  if (terms.shards != 1) {
    page << ", as shard " << terms.shard << " of " << terms.shards;
  }
  page << '\n';
  for (const std::string& remark : terms.remarks) {
    page << "<p>Note: " << as_html(remark) << '\n';
  }
}

void write_tiles(std::ostream& page, const CertificatePage::Totals& totals, bool has_paths) {
  const auto& [all, good, anchored, quantum_safe, expiring] = totals;
  page << "<div class=tiles><div><b>" << all << "</b>certificates</div><div><b>"
       << percent(good, all) << "</b>are good: " << good << "</div>";
  if (has_paths) {
    page << "<div><b>" << percent(anchored, all) << "</b>reach an anchor: " << anchored
         << "</div><div><b>" << percent(quantum_safe, all)
         << "</b>are quantum-safe along the whole path: " << quantum_safe << "</div>";
  }
  page << "<div><b>" << expiring << "</b>expire this month or next</div></div>\n";
}

void write_failures(std::ostream& page, std::span<const CertificatePage::Failures> failures) {
  page << (failures.empty() ? "" : "<h2>The first failures of each kind</h2>\n");
  for (const auto& [verdict, count, first] : failures) {
    page << "<h3>" << verdict << ": " << first.size() << " of " << count
         << "</h3>\n<table class=failures><tr><th>Place<th>Subject<th>Reason\n";
    for (const auto& [place, subject, reason] : first) {
      page << "<tr><td>" << as_html(place) << "<td>" << as_html(subject) << "<td>"
           << as_html(reason) << '\n';
    }
    page << "</table>\n";
  }
}

}  // namespace

std::string write_page(const CertificatePage& content) {
  std::ostringstream page;
  page << CertificatePage::opening << page_head;
  write_terms(page, content.terms);
  if (content.errors != 0) {
    page << "<h2>Incomplete: " << counted(content.errors, "error") << "</h2>\n<ul>\n";
    for (const std::string& error : content.first_errors) {
      page << "<li>" << as_html(error) << '\n';
    }
    page << "</ul>\n";
  }
  write_tiles(page, content.totals, !content.terms.signatures_only);
  page << "<p><i class=good></i> good &nbsp; <i class=bad></i> not good\n<div class=charts>\n";
  write_chart(page, "Verdicts", "Verdict", content.by_verdict);
  write_chart(page, "Signature algorithms", "Algorithm", content.by_algorithm);
  write_chart(page, "Coming expiry", "Month", content.by_expiry);
  write_chart(page, "Key algorithms", "Algorithm", content.by_key);
  page << "</div>\n";
  write_chart(page, "Issuers", "Issuer", content.by_issuer);
  write_failures(page, content.failures);
  page << "</html>\n";
  return page.str();
}

}  // namespace latcrypt::formats
