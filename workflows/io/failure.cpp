#include "workflows/io/failure.h"

#include <array>
#include <cctype>
#include <cerrno>
#include <system_error>

#include "formats/encoding/text.h"

namespace latcrypt::workflows {
namespace {

std::string hint_for(int code) {
  switch (code) {
    case ENOENT:
    case ENOTDIR:
      return "check the name, and the folder that it is relative to";
    case EACCES:
    case EPERM:
      return "check the permissions of the file and of its folders";
    case ENOSPC:
    case EDQUOT:
      return "free some space, or write somewhere else";
    case EROFS:
      return "write somewhere else";
    case EFBIG:
      return "raise the limit on file size (ulimit -f), or write somewhere else";
    case EMFILE:
      return "raise the limit on open files (ulimit -n), or lower --threads";
    default:
      return {};
  }
}

}  // namespace

std::string_view name_of(Outcome outcome) {
  constexpr std::array<std::string_view, 3> names{"ok", "invalid", "error"};
  return names[static_cast<std::size_t>(outcome)];
}

Failure::Failure(std::string_view file, const std::string& reason, std::string hint,
                 Outcome outcome)
    : std::runtime_error(file.empty() ? reason : formats::printable(file) + ": " + reason),
      file_(file),
      reason_(reason),
      hint_(std::move(hint)),
      outcome_(outcome) {}

Failure Failure::invalid(std::string_view file, const std::string& reason, std::string hint) {
  return {file, reason, std::move(hint), Outcome::invalid};
}

Failure Failure::from_errno(std::string_view file, std::string_view action, int code) {
  std::string words = std::generic_category().message(code);
  words[0] = static_cast<char>(std::tolower(words[0]));
  return {file, std::string("cannot ").append(action).append(": ").append(words), hint_for(code)};
}

Failure Failure::from_error(std::string_view file, const Error& error, Outcome outcome) {
  const auto* format_error = dynamic_cast<const formats::FormatError*>(&error);
  const bool limit = dynamic_cast<const formats::LimitError*>(&error) != nullptr;
  return {file, error.what(), format_error != nullptr ? format_error->hint() : "",
          limit ? Outcome::error : outcome};
}

}  // namespace latcrypt::workflows
