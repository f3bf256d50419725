// latcrypt sign
#include "cli/commands.h"
#include "cli/support/signing.h"
#include "workflows/io/output.h"

namespace latcrypt::cli::sign_command {

Outcome run(const Arguments& arguments, Form form) {
  const auto format =
      arguments.enumerator<SignatureForm>(option::signature_format, {"pem", "json", "raw", "cms"});
  if ((format == SignatureForm::cms) != arguments.has(option::certificate)) {
    throw arguments.usage_error("--format cms and --certificate need each other");
  }
  Run run(arguments, form);
  const Certificates certificates =
      format == SignatureForm::cms
          ? read_certificates(run.runner, arguments.required(option::certificate))
          : Certificates();
  const Signer signer = chosen_signer(arguments, run.runner, certificates.algorithm);
  const SignSettings settings{.paths = required_paths(arguments),
                              .folders = form == Form::batch,
                              .signature = arguments.value(option::signature_out),
                              .form = format.value_or(SignatureForm::pem),
                              .force = arguments.has(option::force),
                              .certificates = certificates};
  if (settings.signature && workflows::names_standard_output(*settings.signature)) {
    run.report.yield_standard_output();
  }
  const auto job = [&] { return sign_files(run.runner, signer, settings, run.report.printer()); };
  return run.finish("signed",
                    with_derived_names(arguments, option::signature_out, "add .sig to", job));
}

Command describe() {
  return {"sign", "Sign files", "FILE...", with_sign_options({}),
          [](const Arguments& arguments) { return run(arguments, Form::single); }};
}

}  // namespace latcrypt::cli::sign_command
