#include "workflows/reports/pattern.h"

#include <cctype>
#include <system_error>

#include "formats/encoding/text.h"

namespace latcrypt::workflows::reports {
namespace {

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

}  // namespace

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

}  // namespace latcrypt::workflows::reports
