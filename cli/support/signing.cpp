#include "cli/support/signing.h"

#include "formats/algorithm_table.h"

namespace latcrypt::cli {

std::vector<Option> with_sign_options(std::vector<Option> own) {
  own.insert(own.begin(),
             {option::key, option::signature_out, option::signature_format, option::context,
              option::prehash, option::deterministic, option::passphrase_file, option::force,
              option::json, option::quiet, option::device, option::threads});
  return own;
}

std::vector<Option> with_verify_options(std::vector<Option> own) {
  own.insert(own.begin(),
             {option::public_key, option::signature_in, option::context, option::prehash,
              option::json, option::quiet, option::device, option::threads});
  return own;
}

Mode chosen_mode(const Arguments& arguments, const Algorithm& algorithm) {
  if (!algorithm.has_signing_modes &&
      (arguments.has(option::context) || arguments.has(option::prehash))) {
    throw arguments.usage_error(std::string(algorithm.name) + " has no context and no pre-hash");
  }
  Mode mode;
  if (arguments.has(option::context)) {
    mode.context = formats::bytes_of(arguments.values(option::context)[0]);
  }
  if (mode.context.size() > longest_context) {
    throw arguments.usage_error("--context: found " + std::to_string(mode.context.size()) +
                                " bytes, wanted at most " + std::to_string(longest_context));
  }
  if (const auto name = arguments.choice(option::prehash, {"sha256", "sha512"})) {
    mode.prehash = formats::prehash_from_name(*name);
  }
  return mode;
}

Signer chosen_signer(const Arguments& arguments, Runner& runner) {
  const std::string& path = arguments.required(option::key);
  Passphrase passphrase(arguments.value(option::passphrase_file), runner);
  Signer signer{read_signing_key(runner, path, [&] { return passphrase.to_open(path); })};
  const Algorithm& algorithm = signer.key.key.algorithm();
  signer.mode = chosen_mode(arguments, algorithm);
  signer.deterministic = arguments.has(option::deterministic);
  if (signer.deterministic && !algorithm.has_signing_modes) {
    throw arguments.usage_error(std::string(algorithm.name) + " has no --deterministic");
  }
  return signer;
}

Verifier chosen_verifier(const Arguments& arguments, Runner& runner) {
  static_cast<void>(arguments.required(option::public_key));
  Verifier verifier;
  for (const std::string& path : arguments.values(option::public_key)) {
    verifier.keys.push_back(read_verifying_key(runner, path));
    verifier.mode = chosen_mode(arguments, verifier.keys.back().key.algorithm());
  }
  return verifier;
}

}  // namespace latcrypt::cli
