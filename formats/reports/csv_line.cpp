#include "formats/reports/csv_line.h"

#include <stdexcept>

#include "formats/encoding/text.h"

namespace latcrypt::formats {

std::string CsvLine::heading(std::span<const std::string_view> columns) {
  std::string text;
  CsvLine line(columns, text);
  for (const std::string_view column : columns) {
    line.string(column, column);
  }
  line.finish();
  return text;
}

// A spreadsheet would compute a cell that begins as a formula does, and may split at a semicolon.
void CsvLine::string(std::string_view column, std::string_view text) {
  for (; !columns_.empty() && columns_.front() != column; columns_ = columns_.subspan(1)) {
    out_ += ',';
  }
  if (columns_.empty()) {
    throw std::out_of_range("a cell is out of the order of its columns");
  }
  const bool is_formula =
      !text.empty() && text.find_first_of("=+-@") == text.find_first_not_of(' ');
  if (!is_formula && text.find_first_of(",;\"") == std::string_view::npos) {
    out_ += text;
    return;
  }
  out_ += is_formula ? "\"'" : "\"";
  for (const char symbol : text) {
    out_.append(symbol == '"' ? 2 : 1, symbol);
  }
  out_ += '"';
}

void CsvLine::strings(std::string_view column, std::span<const std::string> texts) {
  std::string joined;
  for (const std::string& text : texts) {
    joined.append(joined.empty() ? "" : ", ").append(text);
  }
  string(column, joined);
}

void CsvLine::file_name(std::string_view column, std::string_view name) {
  string(column, printable(name));
}

void CsvLine::integer(std::string_view column, std::uint64_t value) {
  string(column, std::to_string(value));
}

void CsvLine::boolean(std::string_view column, bool value) {
  string(column, value ? "true" : "false");
}

void CsvLine::finish() { out_.append(columns_.size() - 1, ',').append("\n"); }

}  // namespace latcrypt::formats
