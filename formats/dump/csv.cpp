#include "formats/dump/csv.h"

#include <cctype>

#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats::dump {
namespace {

std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t at = text.find('"', opening + 1);
  while (at != std::string_view::npos && text.substr(at).starts_with("\"\"")) {
    at = text.find('"', at + 2);
  }
  return at;
}

}  // namespace

void read_csv_row(std::string_view text, const Layout& layout, CsvRow& row) {
  const bool at_limit = text.size() > limits::line;
  const auto line_end = [&](std::size_t from) {
    return std::min(text.find(layout.newline, from), text.size());
  };
  const std::size_t first_end = line_end(0);
  row.cells.clear();
  row.broken = false;
  row.needs_more = false;
  std::size_t end = first_end;
  for (std::size_t at = 0; at <= end && !row.broken; ++at) {
    const std::size_t start = std::min(text.find_first_not_of(' ', at), end);
    const bool quoted = start < end && text[start] == '"';
    const std::size_t close = quoted ? closing_quote(text.substr(0, limits::line), start) : start;
    if (close == std::string_view::npos) {
      row.broken = true;
      row.needs_more = !at_limit;
      break;
    }
    end = close > end ? line_end(close) : end;
    at = std::min(text.substr(0, end).find(layout.delimiter, close), end);
    row.broken = quoted && !trim(text.substr(close + 1, at - close - 1)).empty();
    const std::string_view cell =
        trim(quoted ? text.substr(start + 1, close - start - 1) : text.substr(start, at - start));
    // No column past the head can be chosen, so the last cell stands for all of those.
    if (row.cells.size() <= head_size) {
      row.cells.push_back(cell);
    } else if (!cell.empty()) {
      row.cells.back() = cell;
    }
  }
  row.needs_more = row.needs_more || end == text.size();
  row.size = std::min((row.broken ? first_end : end) + 1, text.size());
}

bool is_heading(std::string_view cell, std::string_view field) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  cell.remove_prefix(cell.starts_with("\xef\xbb\xbf") ? 3 : 0);  // where files were joined
  return std::ranges::equal(cell, field, {}, lower, lower);
}

}  // namespace latcrypt::formats::dump
