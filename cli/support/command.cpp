#include "cli/support/command.h"

#include <algorithm>

#include "formats/encoding/decimal.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "workflows/io/file.h"
#include "workflows/keys/pasted.h"

namespace latcrypt::cli {

using formats::quote;

void Arguments::refuse_typed_secrets(std::span<const std::string> words,
                                     const std::vector<std::string>& unclaimed) const {
  const auto refuse_contents = [](std::string_view place, const std::string& word) {
    if (const auto pasted = workflows::pasted_in_place_of_name(word)) {
      const char* contents = *pasted == workflows::Pasted::secret_key ? "a secret key itself"
                                                                      : "the text of a PEM file";
      throw complaint(
          "", std::string(place) + ": " + formats::found_wanted(contents, "a file"),
          "other users can see a command line; keep the key in a file, or give env:NAME");
    }
  };
  for (const Option& option : command_.options) {
    for (const std::string& value : option.value == "TEXT" ? words.first(0) : values(option)) {
      refuse_contents(option.name, value);
    }
  }
  for (const std::string& word : unclaimed) {
    refuse_contents("an operand", word);
  }
  const auto flag = std::ranges::find(words, "--passphrase");
  if (words.end() - flag > 1 && std::ranges::count(unclaimed, *flag) == 0 &&
      std::ranges::count(unclaimed, flag[1]) != 0 && flag[1] != "-" && flag[1] != "--" &&
      !workflows::examine(flag[1], workflows::Links::keep)) {
    throw complaint("", "--passphrase takes no value, and the word after it names no file",
                    "it asks on the terminal; a script uses --passphrase-file FILE");
  }
}

void Arguments::take_operands(const std::vector<std::string>& unclaimed) {
  bool options_ended = false;
  for (const std::string& word : unclaimed) {
    if (options_ended || word.size() < 2 || word[0] != '-') {
      operands_.push_back(word);
    } else if (word == "--") {
      options_ended = true;
    } else {
      // Without its value, which may be a passphrase.
      throw usage_error("unknown option " +
                        quote(word.substr(0, word[1] == '-' ? word.find_first_of("= ") : 2)));
    }
  }
  if (command_.operands.empty() && !operands_.empty()) {
    throw usage_error(formats::found_wanted(formats::counted(operands_.size(), "operand"), "none"));
  }
  if (std::ranges::any_of(operands_, &std::string::empty)) {
    throw usage_error("found an empty operand, wanted a name");
  }
}

const std::vector<std::string>& Arguments::values(const Option& option) const {
  static const std::vector<std::string> none;
  const auto found = values_.find(option.name);
  return found == values_.end() ? none : found->second;
}

std::optional<std::string> Arguments::value(const Option& option) const {
  return has(option) ? std::optional(values(option)[0]) : std::nullopt;
}

std::optional<std::string> Arguments::nonempty(const Option& option) const {
  return has(option) ? std::optional(required(option)) : std::nullopt;
}

const std::string& Arguments::required(const Option& option) const {
  if (!has(option)) {
    throw usage_error(std::string(option.name).append(" ").append(option.value) + " is required");
  }
  if (values(option)[0].empty()) {
    throw bad_value(option, option.value);
  }
  return values(option)[0];
}

std::uint64_t Arguments::number_within(const Option& option, std::uint64_t least,
                                       std::uint64_t most) const {
  const auto number = formats::parse_integer(values(option)[0]);
  if (!number || *number < least || *number > most) {
    throw bad_value(option,
                    "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return *number;
}

std::optional<std::string> Arguments::choice(
    const Option& option, std::initializer_list<std::string_view> allowed) const {
  auto given = value(option);
  if (!given || std::ranges::find(allowed, *given) != allowed.end()) {
    return given;
  }
  std::string list;
  for (const std::string_view& word : allowed) {
    list.append(list.empty() ? "" : &word + 1 == allowed.end() ? " or " : ", ").append(word);
  }
  throw bad_value(option, list);
}

void Arguments::refuse_together(Options some, Options others) const {
  for (const Option& other : others) {
    for (const Option& one : some) {
      if (has(one) && has(other)) {
        throw usage_error(std::string(one.name).append(" does not go with ").append(other.name));
      }
    }
  }
}

void Arguments::refuse_without(Options options, const Option& needed) const {
  for (const Option& option : options) {
    if (has(option) && !has(needed)) {
      throw usage_error(std::string(option.name).append(" needs ").append(needed.name));
    }
  }
}

void Arguments::limit_files(std::size_t most) const {
  if (operands_.size() > most) {
    throw usage_error(formats::found_wanted(formats::counted(operands_.size(), "file"),
                                            most == 0 ? "none" : "at most one"));
  }
}

Failure Arguments::usage_error(const std::string& message) const {
  return complaint("", message,
                   std::string("see 'latcrypt ").append(command_.name).append(" --help'"));
}

Failure Arguments::bad_value(const Option& option, std::string_view wanted) const {
  return usage_error(std::string(option.name) + ": " +
                     formats::found_wanted(quote(value(option).value_or("")), wanted));
}

}  // namespace latcrypt::cli
