// Rows of text in columns of fixed widths.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace latcrypt::cli {

struct Table {
  std::vector<int> widths;  // negative for a column that is flush left

  // An empty cell at the end is left out.
  [[nodiscard]] std::string row(std::initializer_list<std::string_view> cells) const;
};

// With that many digits after the point.
std::string decimal(double value, int digits = 0);

}  // namespace latcrypt::cli
