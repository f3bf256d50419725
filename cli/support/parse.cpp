// The one place that uses CLI11.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "cli/support/command.h"
#include "formats/encoding/text.h"

namespace latcrypt::cli {
namespace {

CLI::Option* declare(CLI::App& app, const Option& option) {
  std::string names(option.name);
  if (!option.letter.empty()) {
    names.append(",").append(option.letter);
  }
  return option.value.empty() ? app.add_flag(names)->disable_flag_override()
                              : app.add_option(names)->expected(1)->take_all();
}

// CLI11 wants the last word first, and would give "--name=" the next word for its value.
std::vector<std::string> prepare(const Command& command, std::span<const std::string> words) {
  std::vector<std::string> prepared;
  bool options_ended = false;
  for (const std::string& word : words) {
    options_ended = options_ended || word == "--";
    const auto is_empty_value = [&](const Option& option) {
      return !option.value.empty() && word == std::string(option.name) + "=";
    };
    if (!options_ended && word.ends_with('=') &&
        std::ranges::any_of(command.options, is_empty_value)) {
      prepared.push_back(word.substr(0, word.size() - 1));
      prepared.emplace_back();
    } else {
      prepared.push_back(word);
    }
  }
  std::ranges::reverse(prepared);
  return prepared;
}

}  // namespace

Arguments::Arguments(const Command& command, std::span<const std::string> words)
    : command_(command) {
  CLI::App app;
  // Operands are taken from the leftovers: a positional option would split a name like "[a,b]".
  app.allow_extras();
  for (const Option& option : command.options) {
    declare(app, option);
  }
  try {
    app.parse(prepare(command, words));
  } catch (const CLI::CallForHelp&) {
    wants_help_ = true;
    return;
  } catch (const CLI::ParseError& error) {
    const std::string message = error.what();
    const bool no_value = message.ends_with("missing");
    throw usage_error(no_value ? message.substr(0, message.find(':')) + " needs a value"
                               : formats::printable(message));
  }
  for (const Option& option : command.options) {
    const auto& given = app.get_option(std::string(option.name))->results();
    if (given.size() > 1 && !option.repeats && !option.value.empty()) {
      throw usage_error(std::string(option.name) + " takes one value, found " +
                        std::to_string(given.size()));
    }
    values_[option.name] = given;
  }
  refuse_typed_secrets(words, app.remaining());
  take_operands(app.remaining());
}

}  // namespace latcrypt::cli
