// latcrypt batch certs
#include "cli/commands.h"
#include "cli/support/console.h"
#include "workflows/certs/survey.h"
#include "workflows/certs/verdicts.h"

namespace latcrypt::cli {
namespace option {
constexpr Option ca{"", "--ca", "FILE", "trust every certificate in it; may be repeated", true};
constexpr Option signatures_only{"", "--signatures-only", "",
                                 "check each signature, and no trust, dates or extensions"};
constexpr Option untrusted{"", "--untrusted", "FILE", "more issuers; may be repeated", true};
constexpr Option at{"", "--at", "TIME", "a date, RFC 3339 or Unix seconds; default: now"};
constexpr Option field{"", "--field", "NAME", "the column of CSV, or the member of JSON Lines"};
}  // namespace option

namespace {

using namespace certs;

x509::Time chosen_time(const Arguments& arguments) {
  const auto text = arguments.value(option::at);
  const auto time = text ? x509::parse_time(*text) : std::time(nullptr);
  if (!time) {
    throw arguments.bad_value(option::at, "2027-01-31, 2027-01-31T12:00:00Z or Unix seconds");
  }
  return *time;
}

Outcome run(const Arguments& arguments) {
  const bool signatures_only = arguments.has(option::signatures_only);
  arguments.refuse_together(option::ca, option::signatures_only);
  if (!signatures_only && !arguments.has(option::ca)) {
    throw arguments.usage_error("--ca FILE or --signatures-only is required");
  }
  if (arguments.operands().empty() && !arguments.has(option::files_from)) {
    throw arguments.usage_error("no dump was named; - is standard input");
  }
  const x509::Time now = chosen_time(arguments);
  if (signatures_only && arguments.has(option::at)) {
    warn("--at has no effect: --signatures-only ignores dates");
  }
  const Shard shard(arguments);
  Inputs inputs;
  const PathList names(arguments, inputs);
  Run run(arguments, Form::batch);

  Issuers issuers;
  for (const Option* option : {&option::ca, &option::untrusted}) {
    for (const std::string& path : arguments.values(*option)) {
      load_issuers(path, option == &option::ca, run.threads, issuers);
    }
  }
  Dump dump(names, arguments.has(option::field) ? arguments.required(option::field) : "",
            run.threads);
  survey(dump, signatures_only, run, issuers);
  if (dump.count() == 0) {
    if (run.report.worst() == Outcome::ok) {
      throw Failure("", formats::found_wanted("no certificate", "at least one"),
                    "the folders or list that you named hold none");
    }
    return Outcome::error;
  }

  const std::vector<certs::Links> links = link_issuers(issuers, signatures_only, run);
  const auto paths = signatures_only ? nullptr : std::make_unique<Paths>(issuers, links, now);
  const Summary summary = give_verdicts(dump, {issuers, links, paths.get()}, shard, run);
  if (!arguments.has(option::quiet)) {
    summary.print();
  }
  return run.finish("accepted", "certificate");
}

}  // namespace

Command batch_certs_command() {
  return {"batch certs",
          "Give a verdict on every certificate in a dump",
          "DUMP...",
          {option::ca, option::signatures_only, option::untrusted, option::at, option::field,
           option::files_from, option::null, option::shard, option::json, option::quiet,
           option::device, option::threads},
          run};
}

}  // namespace latcrypt::cli
