// Names, values and counts as a message or a terminal can show them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/bytes.h"

namespace latcrypt::formats {

inline constexpr std::string_view whitespace = " \t\r\n\v\f";

// C0, DEL and C1, then the line separators and the marks that reorder text on the screen.
bool is_control(std::uint32_t code);

std::string_view trim(std::string_view text);

// Escapes backslashes, control characters and bytes that are not UTF-8, so that a name can
// neither forge a line of output nor drive the terminal.
std::string printable(std::string_view name);

// A value from a file or the command line, for a message: printable, shortened and in quotes.
std::string quote(std::string_view value);

// "1 file", "2 files".
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace latcrypt::formats
