#include "formats/dump/layout.h"

#include <charconv>

#include "formats/dump/csv.h"
#include "formats/dump/framing.h"
#include "formats/dump/stores.h"
#include "formats/encoding/base64_runs.h"
#include "formats/encoding/pem.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats::dump {
namespace {

constexpr std::string_view delimiters = ",;\t|";
constexpr int rows_searched = 50;

// A SEQUENCE of more than 127 bytes starts with "MI".
bool starts_base64_certificate(std::string_view text) {
  constexpr std::size_t least = 60;
  return text.starts_with("MI") && text.size() >= least &&
         text.substr(0, least).find_first_not_of(base64::alphabet) == std::string_view::npos;
}

bool holds_certificate(std::string_view cell) {
  return starts_base64_certificate(cell) || cell.starts_with("-----BEGIN ") ||
         cell.starts_with("\\x308") || (cell.starts_with("308") && cell.size() > 256);
}

// The first of the leading rows, under any delimiter, in which `choose` finds a column. The result
// starts at that row.
template <class Choose>
std::optional<Detected> find_csv_row(std::string_view head, Detected found, const Choose& choose) {
  CsvRow row;
  found.layout.kind = Kind::csv;
  for (int count = 0; count < rows_searched && found.start < head.size(); ++count) {
    std::optional<Detected> best;
    std::size_t most_cells = 0;
    for (const char delimiter : delimiters) {
      found.layout.delimiter = delimiter;
      read_csv_row(head.substr(found.start), found.layout, row);
      if (const std::size_t column = choose(row.cells);
          column < row.cells.size() && row.cells.size() > most_cells) {
        found.layout.columns[0] = static_cast<std::uint32_t>(column);
        most_cells = row.cells.size();
        best = found;
      }
    }
    if (best) {
      return best;
    }
    found.start = std::min(head.find(found.layout.newline, found.start), head.size() - 1) + 1;
  }
  return std::nullopt;
}

using Cells = std::vector<std::string_view>;

template <class Test>
std::size_t first_cell(const Cells& cells, const Test& test) {
  return static_cast<std::size_t>(std::ranges::find_if(cells, test) - cells.begin());
}

std::optional<Detected> find_certificate_row(std::string_view head, const Detected& base) {
  return find_csv_row(head, base,
                      [](const Cells& cells) { return first_cell(cells, holds_certificate); });
}

std::optional<Detected> find_column(std::string_view head, const Detected& base,
                                    std::string_view field) {
  auto by_name = find_csv_row(head, base, [&](const Cells& cells) {
    return first_cell(cells, [&](std::string_view cell) { return is_heading(cell, field); });
  });
  if (const auto data = by_name ? find_certificate_row(head, base) : std::nullopt) {
    by_name->start = std::min(by_name->start, data->start);  // what is above a heading may be data
  }
  std::size_t number = 0;
  const char* end = field.data() + field.size();
  if (std::from_chars(field.data(), end, number).ptr != end || number == 0) {
    return by_name;
  }
  auto by_number = find_csv_row(head, base, [&](const Cells& cells) {
    return number <= cells.size() && holds_certificate(cells[number - 1]) ? number - 1
                                                                          : std::string_view::npos;
  });
  if (by_number) {  // only a first row can be a header; any others are broken data
    constexpr std::size_t longest_heading = 100;
    CsvRow first;
    read_csv_row(head.substr(base.start), by_number->layout, first);
    const bool is_data =
        number <= first.cells.size() && first.cells[number - 1].size() > longest_heading;
    const std::size_t second_row = head.find(base.layout.newline, base.start) + 1;
    by_number->start =
        is_data ? base.start : std::min(by_number->start, std::max(base.start, second_row));
  }
  return by_number;
}

// The first field that is found decides on the delimiter, and on where the data starts.
std::optional<Detected> find_columns(std::string_view head, const Detected& base, Fields fields) {
  std::optional<Detected> table;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const auto found = find_column(head, base, fields[i]);
    if (found && !table) {
      table = found;
      table->layout.columns.fill(no_column);
    }
    if (found) {
      table->layout.columns.at(i) = found->layout.columns[0];
      table->start = std::min(table->start, found->start);
    }
  }
  return table;
}

// Of the leading lines, since the very first may be a comment or be cut.
template <class Test>
bool any_line(std::string_view text, char newline, const Test& test) {
  for (int count = 0; count < rows_searched && !text.empty(); ++count) {
    const std::size_t end = std::min(text.find(newline), text.size() - 1) + 1;
    if (test(trim(text.substr(0, end)))) {
      return true;
    }
    text.remove_prefix(end);
  }
  return false;
}

bool is_base64_line(std::string_view line) {
  return starts_base64_certificate(line) &&
         line.find_first_of(delimiters) == std::string_view::npos;
}

// Inside a cell of CSV, the quote would be doubled.
bool is_json_line(std::string_view line) {
  const std::string_view inside = line.starts_with('{') ? trim(line.substr(1)) : "";
  return inside.starts_with('"') && !inside.starts_with("\"\"");
}

// Whether the first mark begins a line, and so is in neither a string nor a cell.
bool is_plain_pem(std::string_view text, const PemMark& first, char newline) {
  const std::string_view before = text.substr(0, first.start);
  return trim(before.substr(before.rfind(newline) + 1)).empty();
}

}  // namespace

std::optional<Kind> binary_kind(std::string_view head) {
  const ByteView bytes = bytes_of(head);
  return starts_binary(bytes)       ? std::optional(Kind::blocks)
         : starts_log_tile(bytes)   ? Kind::log_tile
         : starts_java_store(bytes) ? Kind::java_store
         : starts_pkcs12(bytes)     ? Kind::pkcs12
         : is_key_or_request(bytes) ? Kind::key
                                    : std::optional<Kind>();
}

Detected detect_layout(std::string_view head, Fields fields) {
  Detected found;
  if (const auto kind = binary_kind(head)) {
    found.layout.kind = *kind;
    return found;
  }
  found.start = TextDecoder(bytes_of(head), false).mark_size();
  const std::string_view text = trim(head.substr(found.start));
  found.layout.newline =
      head.find('\n') == std::string_view::npos && head.find('\r') != std::string_view::npos ? '\r'
                                                                                             : '\n';
  const auto mark = find_pem_mark(text);
  const bool plain_pem = mark && is_plain_pem(text, *mark, found.layout.newline);
  if (!mark && (is_log_entries(text) || is_certdata(text))) {
    found.layout.kind = is_log_entries(text) ? Kind::log_entries : Kind::certdata;
    return found;
  }
  if (!plain_pem && text.starts_with('[') && trim(text.substr(1)).starts_with('{')) {
    throw refusal("a JSON array", "one object a line", "jq -c '.[]' turns one into the other");
  }
  if (!plain_pem && (is_json_line(text) || any_line(text, found.layout.newline, is_json_line))) {
    if (fields.empty()) {
      throw refusal("JSON Lines", "--field with the member that holds the certificate");
    }
    found.layout.kind = Kind::json_lines;
    return found;
  }
  if (const auto csv = find_columns(head, found, fields)) {
    return *csv;
  }
  if (plain_pem) {
    return found;
  }
  if (!mark && any_line(text, found.layout.newline, is_base64_line)) {
    found.layout.kind = Kind::lines;
    return found;
  }
  const auto table = find_certificate_row(head, found);
  if (table && !fields.empty()) {
    throw refusal("no column " + quote(fields[0]) + " in " +
                      quote(trim(text.substr(0, text.find(found.layout.newline)))),
                  "the name or number of the one that holds the certificate",
                  "column " + std::to_string(table->layout.columns[0] + 1) + " seems to");
  }
  if (table && !mark) {
    throw refusal("CSV", "--field with the column that holds the certificate",
                  "column " + std::to_string(table->layout.columns[0] + 1) + " seems to");
  }
  return found;
}

}  // namespace latcrypt::formats::dump
