#include "cli/support/keygen.h"

#include "formats/encoding/base64.h"
#include "lab/checks/nist_record.h"
#include "workflows/keys/form.h"

namespace latcrypt::cli {

std::vector<Option> with_keygen_options(std::vector<Option> own) {
  own.insert(own.end(),
             {option::algorithm, option::key_format, option::passphrase, option::passphrase_file,
              option::seed, option::allow_research, option::force, option::json, option::quiet,
              option::device, option::threads});
  return own;
}

KeygenSettings chosen_keygen_settings(const Arguments& arguments, Runner& runner) {
  KeygenSettings settings{.allow_research = arguments.has(option::allow_research),
                          .force = arguments.has(option::force)};
  if (const Algorithm* chosen = chosen_algorithm(arguments)) {
    settings.algorithm = chosen;
  }
  settings.form = workflows::form_named(
      arguments.choice(option::key_format, {"pem", "json", "der", "age"}).value_or("pem"));
  if (arguments.has(option::passphrase) || arguments.has(option::passphrase_file)) {
    settings.passphrase = [source = Passphrase(arguments.value(option::passphrase_file),
                                               runner)]() mutable { return source.to_protect(); };
  }
  try {
    check_keygen_settings(runner, settings);
  } catch (const Failure& failure) {
    throw arguments.usage_error(words_for(failure.reason()));
  }
  if (const auto hex = arguments.value(option::seed)) {
    const Algorithm& algorithm = *settings.algorithm;
    if (algorithm.is_composite) {
      throw arguments.usage_error("no --seed determines a key of " + std::string(algorithm.name));
    }
    const std::size_t size = checks::test_seed_size(algorithm);
    const auto seed = formats::from_hex(*hex);
    if (!seed || seed->size() != size) {
      throw arguments.usage_error("--seed needs " + std::to_string(2 * size) + " hex digits for " +
                                  std::string(algorithm.name));
    }
    settings.test_pair = [&algorithm, seed](Engine& engine, auto public_key, auto secret_key) {
      return checks::generate_from_test_seed(engine, algorithm, *seed, public_key, secret_key);
    };
  }
  return settings;
}

}  // namespace latcrypt::cli
