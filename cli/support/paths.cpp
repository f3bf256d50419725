#include "cli/support/paths.h"

#include "formats/encoding/decimal.h"

namespace latcrypt::cli {
namespace {

Shard chosen_shard(const Arguments& arguments) {
  const std::string text = arguments.value(option::shard).value_or("1/1");
  const std::size_t slash = text.find('/');
  const std::uint64_t number = formats::parse_integer(text.substr(0, slash)).value_or(0);
  const std::uint64_t count =
      slash == std::string::npos ? 0 : formats::parse_integer(text.substr(slash + 1)).value_or(0);
  if (number == 0 || number > count) {
    throw arguments.bad_value(option::shard, "I/N with I from 1 to N");
  }
  return {number - 1, count};
}

}  // namespace

Paths chosen_paths(const Arguments& arguments) {
  arguments.refuse_without({option::null}, option::files_from);
  return {arguments.operands(), arguments.nonempty(option::files_from), arguments.has(option::null),
          chosen_shard(arguments)};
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
