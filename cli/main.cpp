// Finds the command, runs it, and turns whatever it throws into a message and an exit status.
#include <algorithm>
#include <new>

#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/help.h"
#include "cli/support/process.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::cli {
namespace {

using Words = std::span<const std::string>;

bool asks_for_help(std::string_view word) { return word == "--help" || word == "-h"; }

Outcome run_command(const Command& command, Words words, bool help_only) {
  const Arguments arguments(command, words);
  if (help_only || arguments.wants_help()) {
    print(help(command));
    return Outcome::ok;
  }
  return command.run(arguments);
}

Outcome dispatch(Words words) {
#define LATCRYPT_CALL_COMMAND(name) name##_command::describe(),
  const std::vector<Command> commands{LATCRYPT_COMMANDS(LATCRYPT_CALL_COMMAND)};
#undef LATCRYPT_CALL_COMMAND
  const std::string hint = "'latcrypt --help' lists the commands; options follow the command";

  if (words.size() == 1 && words[0] == "--version") {
    print(std::string("latcrypt ").append(version()).append("\n"));
    return Outcome::ok;
  }
  const bool help_only = !words.empty() && (words[0] == "help" || asks_for_help(words[0]));
  words = words.subspan(help_only ? 1 : 0);
  std::string name;
  for (std::size_t used = 1; used <= words.size(); ++used) {
    name += words[used - 1];
    const auto command = std::ranges::find(commands, name, &Command::name);
    if (command != commands.end()) {
      return run_command(*command, words.subspan(used), help_only);
    }
    name += ' ';
    const auto in_group = [&](const Command& other) { return other.name.starts_with(name); };
    if (std::ranges::none_of(commands, in_group) && !asks_for_help(words[used - 1])) {
      throw complaint("", "unknown command " + formats::quote(formats::trim(name)), hint);
    }
  }
  if (!help_only && (words.empty() || !asks_for_help(words.back()))) {
    throw complaint("", name.empty() ? "no command was given" : name + "needs a command after it",
                    hint);
  }
  print(overview(commands));
  return Outcome::ok;
}

Outcome run_program(int argc, char** argv) {
  try {
    prepare_process();
    const std::vector<std::string> words(argv + 1, argv + argc);
    remember_arguments(words);
    const Outcome outcome = dispatch(words);
    flush_output();
    return outcome;
  } catch (const Failure& failure) {
    print_error(failure.reason());
    return failure.outcome();
  } catch (const formats::FormatError& error) {
    print_error(error.what(), error.hint());
  } catch (const DeviceError& error) {
    print_error(error.what(), "--device cpu does the same work without a GPU");
  } catch (const std::bad_alloc&) {
    print_error("out of memory", "fewer --threads need less");
  } catch (const std::exception& error) {
    print_error(error.what(), "");
  }
  return Outcome::error;
}

}  // namespace
}  // namespace latcrypt::cli

int main(int argc, char** argv) { return static_cast<int>(latcrypt::cli::run_program(argc, argv)); }
