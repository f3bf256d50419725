// The job as a whole: its passes, in order.
#include <ctime>

#include "latcrypt/certs.h"
#include "workflows/certs/collection.h"
#include "workflows/certs/last_pass.h"
#include "workflows/certs/side_output.h"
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

std::string oid_from(const std::string& text, Cause otherwise) {
  auto oid = formats::x509::undotted(text);
  if (!oid) {
    throw Failure({.cause = otherwise, .found = text});
  }
  return std::move(*oid);
}

// By RFC 5280's names, and by OpenSSL's.
std::optional<std::string> purpose_of(const CertificateSettings& settings) {
  namespace purpose = formats::x509::purpose;
  static const std::map<std::string_view, std::string_view> known{
      {"serverAuth", purpose::server},        {"sslserver", purpose::server},
      {"clientAuth", purpose::client},        {"sslclient", purpose::client},
      {"codeSigning", purpose::code},         {"codesign", purpose::code},
      {"emailProtection", purpose::mail},     {"smimesign", purpose::mail},
      {"timeStamping", purpose::time_stamps}, {"timestampsign", purpose::time_stamps},
      {"OCSPSigning", purpose::ocsp}};
  if (!settings.purpose) {
    return std::nullopt;
  }
  const auto found = known.find(*settings.purpose);
  return found != known.end() ? std::string(found->second)
                              : oid_from(*settings.purpose, cause::purpose_unknown);
}

certs::PathRules rules_of(const CertificateSettings& settings, const certs::Trust& trust) {
  certs::PathRules rules{settings.at.value_or(std::time(nullptr)), trust};
  for (const std::string& policy : settings.policies) {
    rules.policies.acceptable.insert(oid_from(policy, cause::policy_not_an_oid));
  }
  rules.policies.require_explicit = settings.explicit_policy || !settings.policies.empty();
  rules.policies.inhibit_mapping = settings.inhibit_mapping;
  rules.policies.inhibit_any = settings.inhibit_any;
  rules.purpose = purpose_of(settings);
  rules.needs_revocation_status = !settings.revocation_data.empty();
  return rules;
}

// A field that no row has is likely a slip, and certainly so if that holds for all.
void check_fields(Runner& runner, const CertificateSettings& settings,
                  const formats::dump::RowCounts& rows, const certs::Dump::Failed& failed) {
  for (std::size_t i = 0; i < settings.fields.size(); ++i) {
    const Reason reason{.cause = cause::field_not_found, .found = settings.fields[i]};
    if (rows.fields_met.none() && rows.without_certificate != 0) {
      failed(Failure(reason));
    } else if (rows.fields_met.any() && !rows.fields_met[i]) {
      runner.observer().notice(reason);
    }
  }
}

std::vector<certs::Links> link_issuers(Runner& runner, const certs::Issuers& issuers,
                                       bool signatures_only) {
  return certs::search_all(runner, issuers, signatures_only, issuers.all().size(),
                           [&](std::size_t i, certs::Query& query) {
                             const certs::Issuer& issuer = *issuers.all()[i];
                             query.read(issuer.der);
                             return !issuer.anchor;
                           });
}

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
  const bool collects_only = settings.issuers_out && settings.anchors.empty() && !signatures_only;
  if (settings.anchors.empty() != signatures_only && !collects_only) {
    throw Error("the settings must have anchors, signatures_only or issuers_out");
  }
  if (signatures_only && (!settings.revocation_data.empty() || settings.purpose ||
                          !settings.policies.empty() || settings.explicit_policy)) {
    throw Error("signatures_only checks no revocation, policy or purpose");
  }
  if (settings.one_pass && settings.issuers_out && !collects_only) {
    throw Error("one pass either collects issuers or gives verdicts");
  }
  if (settings.fields.size() > formats::dump::most_fields) {
    throw Failure(
        {.cause = cause::too_many_fields, .wanted = std::to_string(formats::dump::most_fields)});
  }
  certs::Holdings holdings{certs::Trust(purpose_of(settings))};
  certs::PathRules rules = rules_of(settings, holdings.trust);
  const certs::Issuers& issuers = holdings.issuers;
  const workflows::PathList names(settings.dump, runner.inputs());
  certs::Dump dump(runner, names,
                   {{settings.fields, settings.passphrase},
                    {settings.verdicts_on_standard_output, settings.one_pass}},
                   [&](std::uint64_t count) {
                     certs::foresee_verdicts(runner, settings, collects_only ? 0 : count);
                   });
  std::optional<workflows::OutputFile> collection;
  if (const auto& path = settings.issuers_out) {
    collection.emplace(*path, certs::rules_beside(settings, *path, certs::collection_opening));
  }
  CertificateSummary summary;
  std::uint64_t failed_files = 0;
  const certs::Dump::Failed failed = [&](const Failure& failure) {
    summary.tally.add(Outcome::error);
    ++failed_files;
    if (on_failed_file) {
      on_failed_file(failure.reason());
    }
  };

  workflows::Progress surveying(runner, [](const std::stop_token& /*stop*/) { return Amount{}; });
  certs::load_holdings(runner, settings,
                       {{{}, settings.passphrase}, {settings.verdicts_on_standard_output}}, failed,
                       holdings);
  const bool surveys = collects_only || !settings.one_pass;
  if (surveys) {
    certs::survey(runner, dump, settings, surveying, failed, holdings);
  }
  surveying.stop();
  holdings.issuers.seal();
  const auto close_dump = [&] {
    check_fields(runner, settings, dump.rows(), failed);
    summary.dump_size = dump.count();
    summary.rows_without_certificate = dump.rows().without_certificate;
    if (dump.count() == 0 && failed_files == 0 && (!collects_only || holdings.statements.empty())) {
      throw Failure({cause::no_certificate_in_dump});
    }
  };
  if (surveys) {
    close_dump();
  }
  // One that lacks a CRL would let the next run pass what that revokes.
  if (collection && summary.tally.errors == 0) {
    summary.collected = certs::write_collection(holdings, *collection);
  }
  if (surveys && (dump.count() == 0 || collects_only)) {
    return summary;
  }

  const std::vector<certs::Links> links = link_issuers(runner, issuers, signatures_only);
  std::optional<certs::Revocations> revocations;
  if (!signatures_only && !holdings.statements.empty()) {
    rules.revocations = &revocations.emplace(runner, holdings.statements, issuers, rules.now);
    summary.revocation = revocations->counts();
  }
  std::unique_ptr<certs::PathValidator> paths;
  while (!signatures_only &&
         (!paths || (revocations && revocations->signers.update(paths->powers())))) {
    paths = std::make_unique<certs::PathValidator>(issuers, links, rules);
  }
  certs::give_verdicts(runner, dump, {issuers, links, paths.get(), holdings.statements}, settings,
                       make_listener, failed, summary);
  if (!surveys) {
    close_dump();
  }
  summary.tally.other_shards = summary.tally.total() - failed_files < dump.count();
  return summary;
}

}  // namespace latcrypt
