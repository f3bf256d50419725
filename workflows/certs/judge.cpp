// The job as a whole: its passes, in order.
#include <ctime>

#include "latcrypt/certs.h"
#include "workflows/certs/last_pass.h"
#include "workflows/certs/survey.h"

namespace latcrypt {
namespace {

namespace certs = workflows::certs;

// Keeps a run of verdicts until it is their turn.
class InOrder : public CertificateListener {
 public:
  explicit InOrder(const OnCertificate& on_certificate) : on_certificate_(on_certificate) {}

  void see(const CertificateVerdict& verdict) override {
    if (on_certificate_) {
      verdicts_.push_back(verdict);
    }
  }

  void deliver() override {
    for (const CertificateVerdict& verdict : verdicts_) {
      on_certificate_(verdict);
    }
    verdicts_.clear();
  }

 private:
  const OnCertificate& on_certificate_;
  std::vector<CertificateVerdict> verdicts_;
};

}  // namespace

CertificateSummary judge_certificates(Runner& runner, const CertificateSettings& settings,
                                      const OnCertificate& on_certificate,
                                      const OnFailedFile& on_failed_file) {
  return judge_certificates_with_listeners(
      runner, settings, [&] { return std::make_unique<InOrder>(on_certificate); }, on_failed_file);
}

CertificateSummary judge_certificates_with_listeners(Runner& runner,
                                                     const CertificateSettings& settings,
                                                     const MakeCertificateListener& make_listener,
                                                     const OnFailedFile& on_failed_file) {
  const bool signatures_only = settings.signatures_only;
  if (settings.anchors.empty() != signatures_only) {
    throw Error("the settings must have either anchors or signatures_only");
  }
  const std::int64_t now = settings.at.value_or(std::time(nullptr));
  const workflows::PathList names(settings.dump, runner.inputs());
  certs::Dump dump(runner, names, {settings.field, settings.verdicts_on_standard_output});
  certs::Issuers issuers;
  CertificateSummary summary;
  const auto failed = [&](const Failure& failure) {
    summary.tally.add(Outcome::error);
    if (on_failed_file) {
      on_failed_file(failure.reason());
    }
  };

  workflows::Progress surveying(runner, [](const std::stop_token& /*stop*/) { return Amount{}; });
  certs::load_issuers(runner, settings, issuers);
  certs::survey(runner, dump, signatures_only, surveying, failed, issuers);
  surveying.stop();
  summary.dump_size = dump.count();
  if (dump.count() == 0) {
    if (summary.tally.errors == 0) {
      throw Failure({cause::no_certificate_in_dump});
    }
    return summary;
  }

  const std::vector<certs::Links> links = certs::link_issuers(runner, issuers, signatures_only);
  const auto paths =
      signatures_only ? nullptr : std::make_unique<certs::PathValidator>(issuers, links, now);
  const std::uint64_t failed_files = summary.tally.errors;
  certs::give_verdicts(runner, dump, {issuers, links, paths.get()}, settings, make_listener,
                       summary);
  summary.tally.other_shards = summary.tally.total() - failed_files < dump.count();
  return summary;
}

}  // namespace latcrypt
