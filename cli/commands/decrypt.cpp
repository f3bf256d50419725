// latcrypt decrypt
#include "cli/commands.h"
#include "cli/support/age.h"
#include "workflows/keys/gather.h"

namespace latcrypt::cli::decrypt_command {
namespace {

constexpr Option identity{"-k", "--key", "KEY",
                          "a secret key or age identity file; may be repeated", true};
constexpr Option age_identity{"-i", "--identity", "KEY", "the same, by age's name", true};

}  // namespace

Outcome run(const Arguments& arguments, Form form) {
  Run run(arguments, form);
  Passphrase passphrase(arguments.value(option::passphrase_file), run.runner);
  DecryptSettings settings;
  if (arguments.has(option::passphrase_file)) {
    settings.passphrase = passphrase.to_open("");
  }
  std::vector<std::string> keys = arguments.values(identity);
  std::ranges::copy(arguments.values(age_identity), std::back_inserter(keys));
  settings.identities = workflows::gather_identities(
      run.runner, keys, [&](const std::string& path) { return passphrase.opening(path); });
  settings.files = chosen_age_files(arguments, run);
  settings.ask = [&] {
    const auto paused = run.report.pause_progress();
    return passphrase.to_open(form == Form::single ? settings.files.paths.names[0] : "the files");
  };
  const auto job = [&] { return decrypt_files(run.runner, settings, run.report.printer()); };
  return run.finish("decrypted",
                    with_derived_names(arguments, option::age_out, "take .age from", job));
}

Command describe() {
  return {"decrypt",
          "Decrypt an age file",
          "[FILE]",
          {identity, age_identity, option::passphrase_file, option::age_out, option::force,
           option::json, option::quiet, option::device, option::threads},
          [](const Arguments& arguments) { return run(arguments, Form::single); }};
}

}  // namespace latcrypt::cli::decrypt_command
