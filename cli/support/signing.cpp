#include "cli/support/signing.h"

#include "formats/algorithm_table.h"
#include "formats/error.h"
#include "workflows/keys/gather.h"

namespace latcrypt::cli {

std::vector<Option> with_sign_options(std::vector<Option> own) {
  own.insert(own.begin(),
             {option::key, option::raw_algorithm, option::signature_out, option::signature_format,
              option::certificate, option::context, option::prehash, option::deterministic,
              option::passphrase_file, option::via, option::force, option::json, option::quiet,
              option::device, option::threads});
  return own;
}

std::vector<Option> with_verify_options(std::vector<Option> own) {
  own.insert(own.begin(), {option::public_key, option::raw_algorithm, option::signature_in,
                           option::context, option::prehash, option::via, option::service_key,
                           option::json, option::quiet, option::device, option::threads});
  return own;
}

Prehash chosen_prehash(const Arguments& arguments) try {
  const auto name = arguments.value(option::prehash);
  return name ? formats::prehash_from_name(*name) : Prehash::none;
} catch (const formats::FormatError&) {
  throw arguments.bad_value(
      option::prehash,
      "sha224 to sha512, sha512-224, sha512-256, sha3-224 to sha3-512, shake128 or shake256");
}

namespace {

bool has_chosen_mode(const Arguments& arguments, const Algorithm& algorithm) {
  return (!arguments.has(option::context) || formats::takes_context(algorithm)) &&
         (!arguments.has(option::prehash) || algorithm.has_signing_modes);
}

Mode chosen_mode(const Arguments& arguments, const Algorithm& algorithm) {
  if (!has_chosen_mode(arguments, algorithm)) {
    throw arguments.usage_error(
        std::string(algorithm.name) +
        (algorithm.is_composite ? " has its own pre-hash" : " has no context and no pre-hash"));
  }
  Mode mode;
  if (arguments.has(option::context)) {
    mode.context = formats::bytes_of(arguments.values(option::context)[0]);
  }
  if (mode.context.size() > longest_context) {
    throw arguments.usage_error("--context: found " + std::to_string(mode.context.size()) +
                                " bytes, wanted at most " + std::to_string(longest_context));
  }
  mode.prehash = chosen_prehash(arguments);
  return mode;
}

}  // namespace

Signer chosen_signer(const Arguments& arguments, Runner& runner, const Algorithm* certified) {
  const std::string& path = arguments.required(option::key);
  const Algorithm* stated = chosen_algorithm(arguments, option::raw_algorithm);
  arguments.refuse_together({option::passphrase_file}, {option::via});
  const Passphrase passphrase(arguments.value(option::passphrase_file), runner);
  Signer signer = workflows::load_signer(runner, path, passphrase.opening(path), stated, certified);
  const Algorithm& algorithm = signer.algorithm();
  signer.mode = chosen_mode(arguments, algorithm);
  signer.deterministic = arguments.has(option::deterministic);
  if (signer.deterministic && !algorithm.has_signing_modes) {
    throw arguments.usage_error(std::string(algorithm.name) + " has no --deterministic");
  }
  return signer;
}

Verifier chosen_verifier(const Arguments& arguments, Run& run) {
  arguments.refuse_without({option::service_key}, option::via);
  const auto& names = arguments.values(option::service_key);
  const auto& paths = arguments.values(option::public_key);
  if (names.empty() && paths.empty()) {
    static_cast<void>(
        arguments.required(arguments.has(option::via) ? option::service_key : option::public_key));
  }
  Verifier verifier = workflows::gather_verifier(
      run.runner, names, paths, chosen_algorithm(arguments, option::raw_algorithm));
  const auto fitting = std::ranges::find_if(verifier.keys, [&](const VerifyingKey& key) {
    return has_chosen_mode(arguments, key.key.algorithm());
  });
  verifier.mode = chosen_mode(
      arguments, (fitting != verifier.keys.end() ? *fitting : verifier.keys[0]).key.algorithm());
  if (verifier.keys.size() > names.size() + paths.size()) {
    run.report.name_signers(Report::Signers::in_each_line);
  } else if (verifier.keys.size() > 1) {
    run.report.name_signers(Report::Signers::once);
  }
  return verifier;
}

}  // namespace latcrypt::cli
