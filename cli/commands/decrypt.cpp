// latcrypt decrypt
#include "cli/commands.h"
#include "cli/support/age.h"

namespace latcrypt::cli::decrypt_command {
namespace {

constexpr Option identity{"-k", "--key", "KEY",
                          "a secret key or age identity file; may be repeated", true};
constexpr Option age_identity{"-i", "--identity", "KEY", "the same, by age's name", true};

// Without `given`, it asks for the passphrase of each key that has one. A key of another kind costs
// a warning, as long as one is left.
std::vector<Identity> chosen_identities(const Arguments& arguments, Runner& runner,
                                        std::optional<ByteView> given) {
  std::vector<Identity> all;
  std::vector<Failure> passed_over;
  for (const Option& option : {identity, age_identity}) {
    for (const std::string& path : arguments.values(option)) {
      Passphrase own(std::nullopt, runner);
      const auto ask = [&] { return given ? *given : own.to_open(path); };
      try {
        std::ranges::move(read_identities(runner, path, ask), std::back_inserter(all));
      } catch (const Failure& failure) {
        if (const Cause why = failure.reason().cause;
            why != cause::foreign && why != cause::not_an_encryption_key) {
          throw;
        }
        passed_over.push_back(failure);
      }
    }
  }
  if (all.empty() && !passed_over.empty()) {
    throw Failure(passed_over[0]);
  }
  for (const Failure& failure : passed_over) {
    runner.observer().notice(failure.reason());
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
          {identity, age_identity, option::passphrase_file, option::age_out, option::force,
           option::json, option::quiet, option::device, option::threads},
          [](const Arguments& arguments) { return run(arguments, Form::single); }};
}

}  // namespace latcrypt::cli::decrypt_command
