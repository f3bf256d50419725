#include "cli/support/words.h"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <system_error>

#include "formats/encoding/text.h"

namespace latcrypt::cli {
namespace {

constexpr Cause complained{"complaint"};

std::string_view hint_for_error(int code) {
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

Wording wording_of(const Reason& reason) {
  if (reason.cause == cause::system) {
    return {reason.cause, "cannot {detail}: {error}", hint_for_error(reason.error)};
  }
  if (reason.cause == cause::malformed || reason.cause == cause::foreign ||
      reason.cause == complained) {
    return {reason.cause, "{detail}", "{hint}"};
  }
  for (const std::span<const Wording> table : {
           age_wordings(),
           certificate_wordings(),
           io_wordings(),
           job_wordings(),
           key_wordings(),
           manifest_wordings(),
           signature_wordings(),
       }) {
    if (const auto row = std::ranges::find(table, reason.cause, &Wording::cause);
        row != table.end()) {
      return *row;
    }
  }
  return {reason.cause, reason.cause.name};
}

std::string fact(std::string_view field, const Reason& reason) {
  if (field == "detail" || field == "hint") {
    return field == "detail" ? reason.detail : reason.hint;
  }
  if (field == "=found") {
    return reason.found;
  }
  if (field == "line") {
    return std::to_string(reason.line);
  }
  if (field == "error") {
    std::string words = std::generic_category().message(reason.error);
    words[0] = static_cast<char>(std::tolower(words[0]));
    return words;
  }
  const bool quoted = field.starts_with('\'');
  const std::string& value =
      field.substr(quoted ? 1 : 0).starts_with("found") ? reason.found : reason.wanted;
  if (const std::size_t space = field.find(' '); space != field.npos) {
    return formats::counted(std::stoull(value), field.substr(space + 1));
  }
  return quoted ? formats::quote(value) : formats::printable(value);
}

std::string fill_in(std::string_view pattern, const Reason& reason) {
  std::string text;
  for (std::size_t open = pattern.find('{'); open != pattern.npos; open = pattern.find('{')) {
    const std::size_t close = pattern.find('}', open);
    text.append(pattern.substr(0, open))
        .append(fact(pattern.substr(open + 1, close - open - 1), reason));
    pattern.remove_prefix(close + 1);
  }
  return text.append(pattern);
}

}  // namespace

std::string words_for(const Reason& reason) { return fill_in(wording_of(reason).words, reason); }

std::string message_for(const Reason& reason) {
  return (reason.file.empty() ? "" : formats::printable(reason.file) + ": ") + words_for(reason);
}

std::string hint_for(const Reason& reason) { return fill_in(wording_of(reason).hint, reason); }

Failure complaint(std::string_view file, std::string words, std::string hint) {
  return Failure({.cause = complained,
                  .file = std::string(file),
                  .detail = std::move(words),
                  .hint = std::move(hint)});
}

}  // namespace latcrypt::cli
