#include "formats/reports/text_table.h"

#include <iomanip>
#include <sstream>

namespace latcrypt::formats {

std::string TextTable::row(std::initializer_list<std::string_view> cells) const {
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

}  // namespace latcrypt::formats
