// The job that judges a dump, and writes each report that was asked for.
#include <algorithm>
#include <ctime>

#include "latcrypt/cert_reports.h"
#include "workflows/certs/side_output.h"
#include "workflows/reports/assets.h"
#include "workflows/reports/digest.h"
#include "workflows/reports/verdict_lines.h"

namespace latcrypt {
namespace workflows::reports {
namespace {

struct Audience : CertificateListener {
  void see(const CertificateVerdict& verdict) override {
    for (const auto& member : members) {
      member->see(verdict);
    }
  }
  void deliver() override { std::ranges::for_each(members, &CertificateListener::deliver); }

  std::vector<std::unique_ptr<CertificateListener>> members;
};

class ReportWriters {
 public:
  // Throws if a file may not be written.
  ReportWriters(const CertificateSettings& settings, const CertificateReports& reports)
      : settings_(settings),
        reports_(reports),
        lines_(reports),
        digest_(settings.at.value(), reports.words_for) {
    if (const auto& path = reports.page) {
      page_file_.emplace(*path,
                         certs::rules_beside(settings, *path, formats::CertificatePage::opening));
    }
    if (const auto& path = reports.cbom) {
      cbom_file_.emplace(*path, certs::rules_beside(settings, *path, formats::cbom::opening));
      assets_.emplace(*cbom_file_, settings.at.value());
    }
  }

  std::unique_ptr<CertificateListener> listener() {
    auto audience = std::make_unique<Audience>();
    if (reports_.on_lines) {
      audience->members.push_back(lines_.listener());
    }
    if (page_file_) {
      audience->members.push_back(digest_.listener());
    }
    if (assets_) {
      audience->members.push_back(assets_->listener());
    }
    return audience;
  }

  void failed_file(const Reason& reason) {
    if (reports_.on_failed_file) {
      reports_.on_failed_file(reason);
    }
    digest_.add_failed_file(reason);
  }

  void commit(const CertificateSummary& summary) {
    if (page_file_) {
      const std::string page = write_page(digest_.page(settings_, summary));
      page_file_->write(reports_.redact ? reports_.redact(page) : page);
    }
    if (assets_) {
      assets_->finish();
    }
    if (page_file_ && cbom_file_) {
      OutputFile::commit_both(*page_file_, *cbom_file_);
    } else if (auto& file = page_file_ ? page_file_ : cbom_file_) {
      file->commit();
    }
  }

 private:
  const CertificateSettings& settings_;
  const CertificateReports& reports_;
  VerdictLines lines_;
  DumpDigest digest_;
  std::optional<OutputFile> page_file_;
  std::optional<OutputFile> cbom_file_;
  std::optional<Assets> assets_;
};

}  // namespace
}  // namespace workflows::reports

CertificateSummary judge_certificates_with_reports(Runner& runner, CertificateSettings settings,
                                                   const CertificateReports& reports) {
  settings.at =
      settings.at.value_or(std::time(nullptr));  // the files name the time of the verdicts
  settings.breakdowns = settings.breakdowns || reports.page.has_value();
  workflows::reports::ReportWriters writers(settings, reports);
  CertificateSummary summary = judge_certificates_with_listeners(
      runner, settings, [&] { return writers.listener(); },
      [&](const Reason& reason) { writers.failed_file(reason); });
  if (reports.on_judged) {
    reports.on_judged(summary);
  }
  if (gave_verdicts(settings, summary)) {
    writers.commit(summary);
  }
  return summary;
}

}  // namespace latcrypt
