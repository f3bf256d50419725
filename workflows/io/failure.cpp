#include "workflows/io/failure.h"

#include <array>
#include <system_error>
#include <utility>

#include "formats/encoding/text.h"

namespace latcrypt {
namespace {

std::string spelled_out(const Reason& reason) {
  std::string text = reason.file.empty() ? "" : formats::printable(reason.file) + ": ";
  text += reason.cause.name;
  const auto add = [&](std::string_view label, const std::string& fact) {
    if (!fact.empty()) {
      text.append(label).append(fact);
    }
  };
  add(", line ", reason.line == 0 ? "" : std::to_string(reason.line));
  add(", found ", formats::printable(reason.found));
  add(", wanted ", formats::printable(reason.wanted));
  add(": ", reason.detail);
  add(": ", reason.error == 0 ? "" : std::generic_category().message(reason.error));
  return text;
}

}  // namespace

std::string_view name_of(Outcome outcome) {
  constexpr std::array<std::string_view, 3> names{"ok", "invalid", "error"};
  return names[static_cast<std::size_t>(outcome)];
}

Failure::Failure(Reason reason, Outcome outcome)
    : Error(spelled_out(reason)), reason_(std::move(reason)), outcome_(outcome) {}

namespace workflows {

Failure system_failure(std::string_view file, std::string_view action, int code) {
  return Failure({.cause = cause::system,
                  .file = std::string(file),
                  .detail = std::string(action),
                  .error = code});
}

Failure reader_failure(std::string_view file, const Error& error, Outcome outcome) {
  const auto* format_error = dynamic_cast<const formats::FormatError*>(&error);
  const bool limit = dynamic_cast<const formats::LimitError*>(&error) != nullptr;
  const bool foreign = dynamic_cast<const formats::ForeignError*>(&error) != nullptr;
  return Failure({.cause = foreign ? cause::foreign : cause::malformed,
                  .file = std::string(file),
                  .detail = error.what(),
                  .hint = format_error != nullptr ? format_error->hint() : ""},
                 limit || foreign ? Outcome::error : outcome);
}

}  // namespace workflows
}  // namespace latcrypt
