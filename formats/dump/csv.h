// Rows of CSV (RFC 4180), with any delimiter.
#pragma once

#include <string_view>
#include <vector>

#include "formats/dump/layout.h"

namespace latcrypt::formats::dump {

struct CsvRow {
  std::vector<std::string_view> cells;  // trimmed, and without their outer quotes
  std::size_t size = 0;                 // with its line end
  bool broken = false;                  // by a quote; it then ends with its first line
  bool needs_more = false;              // more text could make it another row
};

// The first row of `text`.
void read_csv_row(std::string_view text, const Layout& layout, CsvRow& row);

// Whether a cell is the heading `field`, in any case.
bool is_heading(std::string_view cell, std::string_view field);

}  // namespace latcrypt::formats::dump
