// latcrypt verify
#include "cli/commands.h"
#include "cli/support/signing.h"

namespace latcrypt::cli::verify_command {

Outcome run(const Arguments& arguments, Form form) {
  Run run(arguments, form);
  const Verifier verifier = chosen_verifier(arguments, run);
  const VerifySettings settings{.paths = required_paths(arguments),
                                .folders = form == Form::batch,
                                .signature = arguments.value(option::signature_in)};
  const auto job = [&] {
    return verify_files(run.runner, verifier, settings, run.report.printer());
  };
  return run.finish("verified",
                    with_derived_names(arguments, option::signature_in, "add .sig to", job));
}

Command describe() {
  return {"verify", "Verify the signatures of files", "FILE...", with_verify_options({}),
          [](const Arguments& arguments) { return run(arguments, Form::single); }};
}

}  // namespace latcrypt::cli::verify_command
