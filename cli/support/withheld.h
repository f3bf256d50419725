// Keeps a secret that was typed in place of a file's name out of messages, and so out of logs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace latcrypt::cli {

// Call once, before any thread starts.
void remember_arguments(const std::vector<std::string>& words);

// A message about a failure, without any part of an argument that may be a key in raw bytes, base64
// or hex: one that is long enough, names no file, and looks like neither a path nor a recipient.
std::string without_secrets(std::string_view message);

}  // namespace latcrypt::cli
