// Standard output and standard error. Any thread may call these.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "latcrypt/verdict.h"

namespace latcrypt::cli {

// Buffered, until flush_output, a message or the end of the command. Both throw if a write fails.
void print(std::string_view text);
void flush_output();

// A line on standard error, after "latcrypt: ".
void note(std::string_view message);
void warn(std::string_view message);
void warn_once(std::string_view message);

// Call it once, before any thread starts.
void remember_arguments(const std::vector<std::string>& words);
// A message about a failure, without any of those that may be a key. print_error does this itself.
std::string without_secrets(std::string_view message);
void print_error(std::string_view message, std::string_view hint);
void print_error(const Reason& reason);

// The line that a progress bar redraws. Any other output erases it first, as does empty text.
void show_status(std::string_view text);

}  // namespace latcrypt::cli
