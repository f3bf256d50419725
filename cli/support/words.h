// Puts the library's reasons into words.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "latcrypt/verdict.h"

namespace latcrypt::cli {

// What is wrong, without the file's name; the same after "FILE: "; and what to try, or nothing.
std::string words_for(const Reason& reason);
std::string message_for(const Reason& reason);
std::string hint_for(const Reason& reason);

// A failure that is the command's own, and so in words from the start. `file` may be empty.
Failure complaint(std::string_view file, std::string words, std::string hint = {});

// Both texts are patterns, as in workflows/reports/pattern.h.
struct Wording {
  Cause cause;
  std::string_view words;
  std::string_view hint{};
};

// A table for each of the library's headers, in the files words_*.cpp.
std::span<const Wording> age_wordings();
std::span<const Wording> certificate_wordings();
std::span<const Wording> io_wordings();
std::span<const Wording> job_wordings();
std::span<const Wording> key_wordings();
std::span<const Wording> manifest_wordings();
std::span<const Wording> signature_wordings();

}  // namespace latcrypt::cli
