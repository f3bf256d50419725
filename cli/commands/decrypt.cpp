// latcrypt decrypt
#include "cli/commands.h"
#include "cli/support/age.h"

namespace latcrypt::cli::decrypt_command {
namespace {

constexpr Option identity{"-k", "--key", "KEY",
                          "a secret key or age identity file; may be repeated", true};

// Without `given`, it asks for the passphrase of each key that has one.
std::vector<Identity> chosen_identities(const Arguments& arguments, Runner& runner,
                                        std::optional<ByteView> given) {
  std::vector<Identity> all;
  for (const std::string& path : arguments.values(identity)) {
    Passphrase own(std::nullopt, runner);
    const auto ask = [&] { return given ? *given : own.to_open(path); };
    std::ranges::move(read_identities(runner, path, ask), std::back_inserter(all));
  }
  return all;
}

}  // namespace

Outcome run(const Arguments& arguments, Form form) {
  Run run(arguments, form);
  Passphrase passphrase(arguments.value(option::passphrase_file), run.runner);
  DecryptSettings settings;
  if (arguments.has(option::passphrase_file)) {
    settings.passphrase = passphrase.to_open("");
  }
  settings.identities = chosen_identities(arguments, run.runner, settings.passphrase);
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
          {identity, option::passphrase_file, option::age_out, option::force, option::json,
           option::quiet, option::device, option::threads},
          [](const Arguments& arguments) { return run(arguments, Form::single); }};
}

}  // namespace latcrypt::cli::decrypt_command
