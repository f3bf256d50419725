#include "formats/reports/fact_list.h"

#include "formats/encoding/text.h"

namespace latcrypt::formats {

FactList& FactList::add(std::string_view name, std::string_view text) {
  if (!text.empty()) {
    members_.emplace_back(name, std::string(text));
    rows_.emplace_back(name, text);
  }
  return *this;
}

FactList& FactList::add_untrusted(std::string_view name, std::string_view text) {
  if (!text.empty()) {
    members_.emplace_back(name, std::string(text));
    rows_.emplace_back(name, printable(text));
  }
  return *this;
}

FactList& FactList::add_untrusted_list(std::string_view name,
                                       const std::vector<std::string>& texts) {
  members_.emplace_back(name, texts);
  for (const std::string& text : texts) {
    rows_.emplace_back(name, printable(text));
  }
  return *this;
}

FactList& FactList::add_number(std::string_view name, std::uint64_t number) {
  members_.emplace_back(name, number);
  rows_.emplace_back(name, std::to_string(number));
  return *this;
}

std::string FactList::json_line(JsonLine object) const {
  for (const auto& [name, value] : members_) {
    if (const auto* text = std::get_if<std::string>(&value)) {
      object.string(name, *text);
    } else if (const auto* number = std::get_if<std::uint64_t>(&value)) {
      object.integer(name, *number);
    } else {
      object.strings(name, std::get<std::vector<std::string>>(value));
    }
  }
  return object.line();
}

}  // namespace latcrypt::formats
