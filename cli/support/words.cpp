#include "cli/support/words.h"

#include <algorithm>
#include <cerrno>

#include "formats/encoding/text.h"
#include "workflows/reports/pattern.h"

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

}  // namespace

std::string words_for(const Reason& reason) {
  return workflows::reports::fill_in(wording_of(reason).words, reason);
}

std::string message_for(const Reason& reason) {
  return (reason.file.empty() ? "" : formats::printable(reason.file) + ": ") + words_for(reason);
}

std::string hint_for(const Reason& reason) {
  return workflows::reports::fill_in(wording_of(reason).hint, reason);
}

Failure complaint(std::string_view file, std::string words, std::string hint) {
  return Failure({.cause = complained,
                  .file = std::string(file),
                  .detail = std::move(words),
                  .hint = std::move(hint)});
}

}  // namespace latcrypt::cli
