// latcrypt batch verify
#include "cli/commands.h"
#include "cli/support/signing.h"
#include "latcrypt/manifest.h"

namespace latcrypt::cli::batch_verify_command {
namespace {

constexpr Option strict{"", "--strict", "", "fail on files that the manifest lacks"};

Outcome verify_by_manifest(const Arguments& arguments) {
  arguments.refuse_together({option::signature_in}, {option::manifest});
  const VerifyManifestSettings settings{.manifest = arguments.required(option::manifest),
                                        .paths = chosen_paths(arguments),
                                        .root = arguments.value(option::root),
                                        .strict = arguments.has(strict)};
  Run run(arguments, Form::batch);
  const Verifier verifier = chosen_verifier(arguments, run.runner);
  return run.finish("verified",
                    verify_manifest(run.runner, verifier, settings, run.report.printer()));
}

Outcome run(const Arguments& arguments) {
  arguments.refuse_without({option::root, strict}, option::manifest);
  return arguments.has(option::manifest) ? verify_by_manifest(arguments)
                                         : verify_command::run(arguments, Form::batch);
}

}  // namespace

Command describe() {
  return {"batch verify", "Verify many files, by their signatures or by a manifest", "[PATH...]",
          with_verify_options({option::manifest, option::root, strict, option::files_from,
                               option::null, option::shard}),
          run};
}

}  // namespace latcrypt::cli::batch_verify_command
