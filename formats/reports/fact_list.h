// Named values in order, to be shown as text or as the members of a JSON object.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "formats/encoding/json.h"

namespace latcrypt::formats {

class FactList {
 public:
  // Both leave out an empty text. The first is for one that is safe to show as it is.
  FactList& add(std::string_view name, std::string_view text);
  FactList& add_untrusted(std::string_view name, std::string_view text);
  FactList& add_untrusted_list(std::string_view name, const std::vector<std::string>& texts);
  // It must not be negative.
  FactList& add(std::string_view name, std::integral auto number) {
    return add_number(name, static_cast<std::uint64_t>(number));
  }

  // Names and values that are safe to show, with a row for each member of a list.
  [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& rows() const {
    return rows_;
  }
  // After the members that `object` has.
  [[nodiscard]] std::string json_line(JsonLine object = {}) const;

 private:
  using Value = std::variant<std::string, std::uint64_t, std::vector<std::string>>;

  FactList& add_number(std::string_view name, std::uint64_t number);

  std::vector<std::pair<std::string, Value>> members_;
  std::vector<std::pair<std::string, std::string>> rows_;
};

}  // namespace latcrypt::formats
