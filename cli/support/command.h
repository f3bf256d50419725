// How a command describes itself, and how it reads what the user typed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/support/words.h"

namespace latcrypt::cli {

struct Option {
  std::string_view letter;  // "-k", or empty
  std::string_view name;    // "--key"
  std::string_view value;   // "KEY", or empty for a flag
  std::string_view help;
  bool repeats = false;  // otherwise a second value is a usage error
};

// Whether a command is `sign` or `batch sign`, and likewise for the others.
enum class Form : bool { single, batch };

class Arguments;

struct Command {
  std::string_view name;  // "sign", "batch sign"
  std::string_view summary;
  std::string_view operands;  // "FILE...", or empty if it takes none
  std::vector<Option> options;
  Outcome (*run)(const Arguments&);
};

// Every accessor throws a usage error for a value that does not fit.
class Arguments {
 public:
  // `words` follow the command's name.
  Arguments(const Command& command, std::span<const std::string> words);

  [[nodiscard]] bool wants_help() const { return wants_help_; }
  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }

  [[nodiscard]] bool has(const Option& option) const { return !values(option).empty(); }
  [[nodiscard]] const std::vector<std::string>& values(const Option& option) const;
  [[nodiscard]] std::optional<std::string> value(const Option& option) const;
  [[nodiscard]] std::optional<std::string> nonempty(const Option& option) const;
  [[nodiscard]] const std::string& required(const Option& option) const;
  // `parse` gives nothing for a value that is not what is `wanted`.
  template <class Parse>
  [[nodiscard]] auto parsed(const Option& option, const Parse& parse,
                            std::string_view wanted) const {
    const auto result = has(option) ? parse(values(option)[0]) : std::nullopt;
    if (has(option) && !result) {
      throw bad_value(option, wanted);
    }
    return result;
  }
  template <class Number = std::uint64_t>
  [[nodiscard]] std::optional<Number> integer(const Option& option, std::uint64_t least,
                                              std::uint64_t most) const {
    return has(option) ? std::optional(static_cast<Number>(number_within(option, least, most)))
                       : std::nullopt;
  }
  [[nodiscard]] std::optional<std::string> choice(
      const Option& option, std::initializer_list<std::string_view> allowed) const;
  // The same, for words in the order of an enumeration.
  template <class Enum>
  [[nodiscard]] std::optional<Enum> enumerator(
      const Option& option, std::initializer_list<std::string_view> names) const {
    const auto name = choice(option, names);
    return name ? std::optional(static_cast<Enum>(std::ranges::find(names, *name) - names.begin()))
                : std::nullopt;
  }

  using Options = std::initializer_list<Option>;
  void refuse_together(Options some, Options others) const;
  void refuse_without(Options options, const Option& needed) const;
  void limit_files(std::size_t most) const;  // to 0 or 1
  [[nodiscard]] Failure usage_error(const std::string& message) const;
  [[nodiscard]] Failure bad_value(const Option& option, std::string_view wanted) const;

 private:
  [[nodiscard]] std::uint64_t number_within(const Option& option, std::uint64_t least,
                                            std::uint64_t most) const;
  void refuse_typed_secrets(std::span<const std::string> words,
                            const std::vector<std::string>& unclaimed) const;
  void take_operands(const std::vector<std::string>& unclaimed);

  const Command& command_;
  std::map<std::string_view, std::vector<std::string>> values_;
  std::vector<std::string> operands_;
  bool wants_help_ = false;
};

}  // namespace latcrypt::cli
