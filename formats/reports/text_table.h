// Rows of text in columns of fixed widths.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace latcrypt::formats {

struct TextTable {
  std::vector<int> widths;  // negative for a column that is flush left

  // An empty cell at the end is left out.
  [[nodiscard]] std::string row(std::initializer_list<std::string_view> cells) const;
};

// One result in whole lines, for a person and for a program.
struct TextAndJson {
  std::string text;
  std::string json{};  // a heading has none
};

}  // namespace latcrypt::formats
