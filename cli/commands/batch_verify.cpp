// latcrypt batch verify
#include "cli/commands.h"
#include "cli/support/signing.h"
#include "cli/support/terms.h"

namespace latcrypt::cli::batch_verify_command {
namespace {

constexpr Option sums{"", "--sums", "FILE", "use a checksum list, and its FILE.sig"};
constexpr Option strict{"", "--strict", "", "fail on any file under the root that is not listed"};
constexpr Option allow_extra{"", "--allow-extra", "", "permit files added to signed folders"};
constexpr Option ignore_missing{"", "--ignore-missing", "", "check only the files that are there"};
constexpr Option ignore_modes{"", "--ignore-modes", "",
                              "permit changed executable and set-ID bits"};
constexpr Option threshold{"", "--threshold", "N",
                           "how many of the keys must have signed; default: 1"};
constexpr Option not_before{"", "--not-before", "TIME", "refuse an older manifest"};

ExtraFiles chosen_extra(const Arguments& arguments) {
  arguments.refuse_together({allow_extra}, {strict});
  if (arguments.has(strict)) {
    return ExtraFiles::all;
  }
  return arguments.has(allow_extra) ? ExtraFiles::none : ExtraFiles::under_whole_folders;
}

Outcome verify_by_manifest(const Arguments& arguments) {
  arguments.refuse_together({option::signature_in, sums}, {option::manifest});
  VerifyManifestSettings settings{.manifest = arguments.required(option::manifest),
                                  .paths = chosen_paths(arguments),
                                  .root = arguments.value(option::root),
                                  .extra = chosen_extra(arguments),
                                  .ignore_missing = arguments.has(ignore_missing),
                                  .ignore_modes = arguments.has(ignore_modes),
                                  .threshold = arguments.integer(threshold, 1, 256).value_or(1),
                                  .not_before = chosen_time(arguments, not_before)};
  Run run(arguments, Form::batch);
  const Verifier verifier = chosen_verifier(arguments, run);
  return run_on_tree(arguments, run, "verified", [&](const OnTerms& on_terms) {
    settings.on_terms = on_terms;
    return verify_manifest(run.runner, verifier, settings, run.report.printer());
  });
}

Outcome verify_by_sums(const Arguments& arguments) {
  const VerifySumsSettings settings{.list = arguments.required(sums),
                                    .signature = arguments.nonempty(option::signature_in),
                                    .paths = chosen_paths(arguments),
                                    .root = arguments.value(option::root),
                                    .extra = chosen_extra(arguments),
                                    .ignore_missing = arguments.has(ignore_missing)};
  Run run(arguments, Form::batch);
  const Verifier verifier = chosen_verifier(arguments, run);
  const auto job = [&] {
    return verify_sums(run.runner, verifier, settings, run.report.printer());
  };
  return run_on_tree(arguments, run, "verified", [&](const OnTerms&) {
    return with_derived_names(arguments, option::signature_in, "add .sig to", job);
  });
}

Outcome run(const Arguments& arguments) {
  arguments.refuse_without({allow_extra, ignore_modes, threshold, not_before}, option::manifest);
  if (arguments.has(option::manifest)) {
    return verify_by_manifest(arguments);
  }
  if (arguments.has(sums)) {
    return verify_by_sums(arguments);
  }
  arguments.refuse_without({option::root, strict, ignore_missing}, option::manifest);
  return verify_command::run(arguments, Form::batch);
}

}  // namespace

Command describe() {
  return {"batch verify", "Verify many files, by their signatures, a manifest or a checksum list",
          "[PATH...]",
          with_verify_options({option::manifest, sums, option::root, strict, allow_extra,
                               ignore_missing, ignore_modes, threshold, not_before,
                               option::files_from, option::null, option::shard}),
          run};
}

}  // namespace latcrypt::cli::batch_verify_command
