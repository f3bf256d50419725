#include "cli/support/certs_outputs.h"

#include "cli/support/certs_page.h"
#include "cli/support/console.h"
#include "cli/support/withheld.h"
#include "cli/support/words.h"
#include "workflows/certs/side_output.h"

namespace latcrypt::cli {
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

}  // namespace

CertificateOutputs::CertificateOutputs(const CertificateSettings& settings,
                                       MakeCertificateListener printers, const Files& files)
    : settings_(settings), printers_(std::move(printers)), digest_{settings.at.value_or(0)} {
  using workflows::certs::rules_beside;
  if (files.page) {
    page_file_.emplace(*files.page, rules_beside(settings, *files.page, page_opening));
  }
  if (files.cbom) {
    cbom_.emplace(
        cbom_file_.emplace(*files.cbom, rules_beside(settings, *files.cbom, Cbom::opening)),
        digest_.now);
  }
}

std::unique_ptr<CertificateListener> CertificateOutputs::listener() {
  auto audience = std::make_unique<Audience>();
  audience->members.push_back(printers_());
  if (page_file_) {
    audience->members.push_back(digest_.listener());
  }
  if (cbom_) {
    audience->members.push_back(cbom_->listener());
  }
  return audience;
}

void CertificateOutputs::failed_file(const Reason& reason) {
  print_error(reason);
  if (errors_.size() < DumpDigest::failures_kept) {
    errors_.push_back(message_for(reason));
  }
}

void CertificateOutputs::commit(const CertificateSummary& summary) {
  if (page_file_) {
    page_file_->write(without_secrets(report_page(settings_, summary, digest_, errors_)));
  }
  if (cbom_) {
    cbom_->finish();
  }
  if (page_file_ && cbom_file_) {
    workflows::OutputFile::commit_both(*page_file_, *cbom_file_);
  } else if (auto& file = page_file_ ? page_file_ : cbom_file_) {
    file->commit();
  }
}

}  // namespace latcrypt::cli
