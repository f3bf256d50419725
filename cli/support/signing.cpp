#include "cli/support/signing.h"

#include "formats/algorithm_table.h"

namespace latcrypt::cli {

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

}  // namespace latcrypt::cli
