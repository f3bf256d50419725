#include "cli/support/table.h"

#include <iomanip>
#include <sstream>

namespace latcrypt::cli {

std::string Table::row(std::initializer_list<std::string_view> cells) const {
  std::ostringstream text;
  auto width = widths.begin();
  for (const std::string_view& cell : cells) {
    if (!cell.empty() || &cell + 1 != cells.end()) {
      text << (*width < 0 ? std::left : std::right) << std::setw(std::abs(*width)) << cell;
    }
    ++width;
  }
  return text.str() + '\n';
}

std::string decimal(double value, int digits) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(digits) << value;
  return text.str();
}

}  // namespace latcrypt::cli
