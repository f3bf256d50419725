// The text of --help.
#pragma once

#include <span>
#include <string>

#include "cli/support/command.h"

namespace latcrypt::cli {

std::string overview(std::span<const Command> commands);
std::string help(const Command& command);

}  // namespace latcrypt::cli
