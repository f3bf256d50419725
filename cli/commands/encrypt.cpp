// latcrypt encrypt
#include "cli/commands.h"
#include "cli/support/age.h"
#include "workflows/keys/gather.h"

namespace latcrypt::cli::encrypt_command {
namespace {

constexpr Option recipient{"-r", "--recipient", "RECIPIENT",
                           "a public key file or age1...; may be repeated", true};
constexpr Option recipients_file{"-R", "--recipients-file", "FILE",
                                 "a list of recipients; may be repeated", true};
constexpr Option armor{"-a", "--armor", "", "write text"};
constexpr Option by_passphrase{"", "--passphrase", "", "encrypt under a passphrase instead"};

}  // namespace

Outcome run(const Arguments& arguments, Form form) {
  Run run(arguments, form);
  arguments.refuse_together({by_passphrase, option::passphrase_file}, {recipient, recipients_file});
  EncryptSettings settings{
      .recipients = workflows::gather_recipients(run.runner, arguments.values(recipient),
                                                 arguments.values(recipients_file)),
      .armor = arguments.has(armor),
      .update = arguments.has(option::update)};
  Passphrase passphrase(arguments.value(option::passphrase_file), run.runner);
  if (arguments.has(by_passphrase) || arguments.has(option::passphrase_file)) {
    settings.passphrase = [&] {
      const auto paused = run.report.pause_progress();
      return passphrase.to_protect();
    };
  } else if (settings.recipients.empty()) {
    throw arguments.usage_error("--recipient, --recipients-file or --passphrase is required");
  }
  settings.files = chosen_age_files(arguments, run, !settings.armor);
  const auto job = [&] { return encrypt_files(run.runner, settings, run.report.printer()); };
  return run.finish("encrypted",
                    with_derived_names(arguments, option::age_out, "add .age to", job));
}

Command describe() {
  return {
      "encrypt",
      "Encrypt a file, in the format of age",
      "[FILE]",
      {recipient, recipients_file, armor, by_passphrase, option::passphrase_file, option::age_out,
       option::force, option::json, option::quiet, option::device, option::threads},
      [](const Arguments& arguments) { return run(arguments, Form::single); }};
}

}  // namespace latcrypt::cli::encrypt_command
