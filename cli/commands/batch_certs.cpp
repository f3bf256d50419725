// latcrypt batch certs
#include "cli/commands.h"
#include "cli/support/certs_report.h"
#include "cli/support/console.h"
#include "cli/support/paths.h"
#include "cli/support/run.h"

namespace latcrypt::cli::batch_certs_command {
namespace {

constexpr Option ca{"", "--ca", "FILE", "trust every certificate in it; may be repeated", true};
constexpr Option no_trust{"", "--signatures-only", "",
                          "check each signature, and no trust, dates or extensions"};
constexpr Option more_issuers{"", "--untrusted", "FILE", "more issuers; may be repeated", true};
constexpr Option at{"", "--at", "TIME", "a date, RFC 3339 or Unix seconds; default: now"};
constexpr Option field{"", "--field", "NAME", "the column of CSV, or the member of JSON Lines"};

CertificateSettings chosen_settings(const Arguments& arguments) {
  const bool signatures_only = arguments.has(no_trust);
  arguments.refuse_together({ca}, {no_trust});
  if (!signatures_only && !arguments.has(ca)) {
    throw arguments.usage_error("--ca FILE or --signatures-only is required");
  }
  if (arguments.operands().empty() && !arguments.has(option::files_from)) {
    throw arguments.usage_error("no dump was named; - is standard input");
  }
  const auto time = chosen_time(arguments, at);
  if (signatures_only && time) {
    warn("--at has no effect: --signatures-only ignores dates");
  }
  const auto anchors = arguments.values(ca);
  const auto untrusted = arguments.values(more_issuers);
  return {.dump = chosen_paths(arguments),
          .field = arguments.nonempty(field).value_or(""),
          .anchors = {anchors.begin(), anchors.end()},
          .untrusted = {untrusted.begin(), untrusted.end()},
          .signatures_only = signatures_only,
          .at = time,
          .breakdowns = !arguments.has(option::quiet),
          .verdicts_on_standard_output = true};
}

Outcome run(const Arguments& arguments) {
  const CertificateSettings settings = chosen_settings(arguments);
  const bool quiet = arguments.has(option::quiet);
  Run run(arguments, Form::batch, "certificate");
  const CertificateSummary summary = judge_certificates_with_listeners(
      run.runner, settings, certificate_printers(arguments.has(option::json), quiet),
      [](const Reason& reason) { print_error(reason); });
  if (summary.dump_size == 0) {
    return Outcome::error;  // the files that failed have said why
  }
  if (!quiet) {
    print_tables(summary);
  }
  return run.finish("accepted", summary.tally);
}

}  // namespace

Command describe() {
  return {"batch certs",
          "Give a verdict on every certificate in a dump",
          "DUMP...",
          {ca, no_trust, more_issuers, at, field, option::files_from, option::null, option::shard,
           option::json, option::quiet, option::device, option::threads},
          run};
}

}  // namespace latcrypt::cli::batch_certs_command
