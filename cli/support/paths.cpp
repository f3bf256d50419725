#include "cli/support/paths.h"

#include "workflows/walk/shard.h"

namespace latcrypt::cli {

Paths chosen_paths(const Arguments& arguments) {
  arguments.refuse_without({option::null}, option::files_from);
  const auto list = arguments.nonempty(option::files_from);
  const auto shard =
      arguments.parsed(option::shard, workflows::parse_shard, "I/N with I from 1 to N");
  return {arguments.operands(), list, arguments.has(option::null), shard.value_or(Shard{})};
}

Paths required_paths(const Arguments& arguments) {
  Paths paths = chosen_paths(arguments);
  if (paths.names.empty() && !paths.list) {
    throw arguments.usage_error("no file was named");
  }
  return paths;
}

Tally with_derived_names(const Arguments& arguments, const Option& override,
                         std::string_view derivation, const std::function<Tally()>& job) {
  try {
    return job();
  } catch (const Failure& failure) {
    const std::string name(override.name);
    const std::string words = words_for(failure.reason());
    if (failure.reason().cause == cause::not_one_file) {
      throw arguments.usage_error(name + " " + words);
    }
    if (failure.reason().cause == cause::input_unnamed) {
      throw arguments.usage_error(words + " to " + std::string(derivation) + ", so it needs " +
                                  name);
    }
    throw;
  }
}

}  // namespace latcrypt::cli
