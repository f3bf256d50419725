// latcrypt batch certs
#include "cli/commands.h"
#include "cli/support/certs_summary.h"
#include "cli/support/console.h"
#include "cli/support/passphrase.h"
#include "cli/support/paths.h"
#include "cli/support/run.h"
#include "latcrypt/cert_reports.h"

namespace latcrypt::cli::batch_certs_command {
namespace {

constexpr Option ca{"", "--ca", "FILE", "trust every certificate in it; may be repeated", true};
constexpr Option no_trust{"", "--signatures-only", "",
                          "check each signature, and no trust, dates or extensions"};
constexpr Option more_issuers{"", "--untrusted", "FILE", "more issuers; may be repeated", true};
constexpr Option one_pass{"", "--one-pass", "", "read once, and take no issuers from the dump"};
constexpr Option at{"", "--at", "TIME", "a date, RFC 3339 or Unix seconds; default: now"};
constexpr Option field{"", "--field", "NAME", "a column of CSV or member of JSON; may be repeated",
                       true};
constexpr Option crl{"", "--crl", "FILE", "CRLs or OCSP responses, which must cover all", true};
constexpr Option policy{"", "--policy", "OID", "require this policy; repeat it for a choice", true};
constexpr Option explicit_policy{"", "--explicit-policy", "", "require some policy"};
constexpr Option inhibit_mapping{"", "--inhibit-mapping", "", "follow no mapping of policies"};
constexpr Option inhibit_any{"", "--inhibit-any", "", "do not let anyPolicy stand for others"};
constexpr Option purpose{"", "--purpose", "NAME", "an extended key usage, such as serverAuth"};
constexpr Option csv{"", "--csv", "", "print CSV"};
constexpr Option page{"", "--report", "FILE", "also write a page of HTML"};
constexpr Option cbom{"", "--cbom", "FILE", "also write an inventory, in CycloneDX"};
constexpr Option issuers_out{"", "--issuers-out", "FILE",
                             "write the CAs and revocation data found"};

CertificateSettings chosen_settings(const Arguments& arguments) {
  const bool signatures_only = arguments.has(no_trust);
  arguments.refuse_together(
      {ca, crl, policy, explicit_policy, inhibit_mapping, inhibit_any, purpose}, {no_trust});
  arguments.refuse_together({csv}, {option::json});
  if (!signatures_only && !arguments.has(ca)) {
    if (!arguments.has(issuers_out)) {
      throw arguments.usage_error("--ca FILE or --signatures-only is required");
    }
    arguments.refuse_without({page, cbom, policy, explicit_policy, purpose}, ca);
  } else {
    arguments.refuse_together({one_pass}, {issuers_out});
  }
  if (arguments.operands().empty() && !arguments.has(option::files_from)) {
    throw arguments.usage_error("no dump was named; - is standard input");
  }
  const auto time = chosen_time(arguments, at);
  if (signatures_only && time) {
    warn("--at has no effect: --signatures-only ignores dates");
  }
  if (std::ranges::count(arguments.values(field), "") != 0) {
    throw arguments.usage_error("--field needs a name");
  }
  return {.dump = chosen_paths(arguments),
          .fields = arguments.values(field),
          .anchors = arguments.values(ca),
          .untrusted = arguments.values(more_issuers),
          .revocation_data = arguments.values(crl),
          .policies = arguments.values(policy),
          .explicit_policy = arguments.has(explicit_policy),
          .inhibit_mapping = arguments.has(inhibit_mapping),
          .inhibit_any = arguments.has(inhibit_any),
          .purpose = arguments.nonempty(purpose),
          .signatures_only = signatures_only,
          .issuers_out = arguments.nonempty(issuers_out),
          .force = arguments.has(option::force),
          .at = time,
          .breakdowns = !arguments.has(option::quiet),
          .verdicts_on_standard_output = true,
          .one_pass = arguments.has(one_pass)};
}

Outcome run(const Arguments& arguments) {
  CertificateSettings settings = chosen_settings(arguments);
  const bool quiet = arguments.has(option::quiet);
  Run run(arguments, Form::batch, "certificate");
  std::optional<SecretBytes> passphrase;
  if (const auto file = arguments.nonempty(option::passphrase_file)) {
    settings.passphrase = passphrase.emplace(read_passphrase(run.runner, *file));
  }
  const CertificateReports reports{
      .on_lines = print,
      .form = arguments.has(option::json) ? LineForm::json
              : arguments.has(csv)        ? LineForm::csv
                                          : LineForm::text,
      .failures_only = quiet,
      .page = arguments.nonempty(page),
      .cbom = arguments.nonempty(cbom),
      .words_for = words_for,
      .redact = without_secrets,
      .on_failed_file = [](const Reason& reason) { print_error(reason); },
      .on_judged =
          [&](const CertificateSummary& judged) {
            if (settings.issuers_out && (!quiet || !judged.collected)) {
              print_collected(*settings.issuers_out, judged);
            }
          }};
  const CertificateSummary summary = judge_certificates_with_reports(run.runner, settings, reports);
  if (!gave_verdicts(settings, summary)) {
    return summary.collected ? Outcome::ok : Outcome::error;  // the files that failed have said why
  }
  if (!quiet) {
    print_tables(settings, summary);
  }
  return run.finish("accepted", summary.tally);
}

}  // namespace

Command describe() {
  return {"batch certs",
          "Give a verdict on every certificate in a dump",
          "DUMP...",
          {ca,
           no_trust,
           more_issuers,
           crl,
           one_pass,
           at,
           policy,
           explicit_policy,
           inhibit_mapping,
           inhibit_any,
           purpose,
           field,
           option::passphrase_file,
           option::files_from,
           option::null,
           option::shard,
           option::json,
           csv,
           page,
           cbom,
           issuers_out,
           option::force,
           option::quiet,
           option::device,
           option::threads},
          run};
}

}  // namespace latcrypt::cli::batch_certs_command
