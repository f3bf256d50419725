#include "cli/support/help.h"

#include <algorithm>

namespace latcrypt::cli {
namespace {

std::string row(std::string_view term, std::size_t width, std::string_view meaning) {
  std::string line = std::string("  ").append(term);
  line.resize(std::max(line.size() + 2, width), ' ');
  return line.append(meaning).append("\n");
}

}  // namespace

std::string overview(std::span<const Command> commands) {
  std::string text =
      "usage: latcrypt COMMAND [OPTION]... [OPERAND]...\n"
      "       latcrypt --help | --version\n\n"
      "Post-quantum cryptography in batches, on the CPU and the GPU.\n\ncommands:\n";
  for (const Command& command : commands) {
    text += row(command.name, 18, command.summary);
  }
  return text + "\nSee 'latcrypt COMMAND --help' and latcrypt(1).\n";
}

std::string help(const Command& command) {
  std::string text = std::string("usage: latcrypt ").append(command.name).append(" [OPTION]...");
  text.append(command.operands.empty() ? "" : " ").append(command.operands);
  text.append("\n\n").append(command.summary).append("\n\noptions:\n");
  for (const Option& option : command.options) {
    std::string term = option.letter.empty() ? "    " : std::string(option.letter) + ", ";
    term.append(option.name).append(option.value.empty() ? "" : " ").append(option.value);
    text += row(term, 32, option.help);
  }
  std::string page(command.name);
  std::ranges::replace(page, ' ', '-');
  return text.append("\nSee latcrypt-").append(page).append("(1).\n");
}

}  // namespace latcrypt::cli
