// One line of CSV (RFC 4180), built with the calls of a JsonLine.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace latcrypt::formats {

// Cells come in the order of the columns, and those that are left out stay empty.
class CsvLine {
 public:
  // It adds to the end of `out`.
  CsvLine(std::span<const std::string_view> columns, std::string& out)
      : columns_(columns), out_(out) {}

  static std::string heading(std::span<const std::string_view> columns);

  void string(std::string_view column, std::string_view text);
  void strings(std::string_view column, std::span<const std::string> texts);
  void file_name(std::string_view column, std::string_view name);
  void integer(std::string_view column, std::uint64_t value);
  void boolean(std::string_view column, bool value);
  void finish();

 private:
  std::span<const std::string_view> columns_;  // from that of the latest cell
  std::string& out_;
};

}  // namespace latcrypt::formats
