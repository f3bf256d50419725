// latcrypt batch sign
#include <algorithm>

#include "cli/commands.h"
#include "cli/support/signing.h"
#include "latcrypt/manifest.h"
#include "workflows/io/output.h"

namespace latcrypt::cli::batch_sign_command {
namespace {

Outcome sign_into_manifest(const Arguments& arguments) {
  arguments.refuse_together({option::shard, option::signature_out, option::signature_format},
                            {option::manifest});
  if (std::ranges::count(arguments.operands(), "-") != 0) {
    throw arguments.usage_error("standard input has no path to put in a manifest");
  }
  const SignManifestSettings settings{.manifest = arguments.required(option::manifest),
                                      .paths = required_paths(arguments),
                                      .root = arguments.value(option::root),
                                      .force = arguments.has(option::force)};
  Run run(arguments, Form::batch);
  const Signer signer = chosen_signer(arguments, run.runner);
  if (workflows::names_standard_output(settings.manifest)) {
    run.report.yield_standard_output();
  }
  return run.finish("signed", sign_manifest(run.runner, signer, settings, run.report.printer()));
}

Outcome run(const Arguments& arguments) {
  arguments.refuse_without({option::root}, option::manifest);
  return arguments.has(option::manifest) ? sign_into_manifest(arguments)
                                         : sign_command::run(arguments, Form::batch);
}

}  // namespace

Command describe() {
  return {"batch sign", "Sign many files, beside each one or into a manifest", "PATH...",
          with_sign_options(
              {option::manifest, option::root, option::files_from, option::null, option::shard}),
          run};
}

}  // namespace latcrypt::cli::batch_sign_command
