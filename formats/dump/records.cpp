#include "formats/dump/records.h"

#include "formats/dump/csv.h"
#include "formats/dump/record_writer.h"
#include "formats/encoding/json_scanner.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats::dump {
namespace {

using Values = std::vector<std::string_view>;

// A string, or an array of them.
void take_strings(InPlaceJsonScanner& in, std::string_view field, Values& values) {
  const bool array = in.take('[');
  if (array && in.take(']')) {
    return;
  }
  do {
    if (!in.at_string()) {
      throw refusal("another value in " + quote(field), "a string or an array of strings");
    }
    values.push_back(in.string());
  } while (array && in.take(','));
  if (array) {
    in.expect(']');
  }
}

// Reads an object from after its brace, and counts the members that `field` names. "a.b" names both
// the member "a.b" and the member "b" of "a".
int take_members(InPlaceJsonScanner& in, std::string_view field, Values& values) {
  if (in.take('}')) {
    return 0;
  }
  int found = 0;
  do {
    const std::string_view name = in.member_name();
    if (name == field) {
      take_strings(in, field, values);
      ++found;
    } else if (field.starts_with(name) && field[name.size()] == '.' && in.take('{')) {
      found += take_members(in, field.substr(name.size() + 1), values);
    } else {
      in.skip_value();
    }
  } while (in.take(','));
  in.expect('}');
  return found;
}

void read_json_line(std::span<char> line, std::string_view field, Values& values,
                    RecordWriter& out) {
  values.clear();
  try {
    if (line.size() > limits::line) {
      throw LimitError("the line passes the limit of 16 MiB");
    }
    InPlaceJsonScanner in(line);
    in.expect('{');
    const int found = take_members(in, field, values);
    in.expect_end();
    if (found != 1) {
      throw refusal((found == 0 ? "no member " : "more than one member ") + quote(field), "one");
    }
  } catch (const FormatError& error) {
    out.fault(error.what(), dynamic_cast<const LimitError*>(&error) != nullptr);
    return;
  }
  for (const std::string_view value : values) {
    out.value(value);
  }
}

// Counts its own lines, since undoing JSON's escapes makes new line ends.
std::uint64_t read_lines(std::span<char> piece, const Layout& layout, std::string_view field,
                         RecordWriter& out) {
  const std::string_view text(piece.data(), piece.size());
  Values values;
  std::uint64_t number = 0;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1, ++number) {
    end = std::min(text.find(layout.newline, at), text.size());
    at += text.substr(at).starts_with("\xef\xbb\xbf") ? 3 : 0;  // where files were joined
    const std::string_view line = trim(text.substr(at, end - at));
    if (line.empty() || line[0] == '#' || line == "\x1a") {
      continue;
    }
    out.on_line(number);
    if (layout.kind == Kind::json_lines) {
      read_json_line(piece.subspan(at, end - at), field, values, out);
    } else {
      out.value(line);
    }
  }
  return number;
}

void read_rows(std::string_view text, const Layout& layout, std::string_view field,
               RecordWriter& out) {
  CsvRow row;
  for (std::size_t at = 0; at < text.size(); at += row.size) {
    out.at_line(at);
    read_csv_row(text.substr(at), layout, row);
    if (row.broken) {
      out.fault(found_wanted("a quote that does not close its cell", "CSV"));
    } else if (std::ranges::all_of(row.cells, &std::string_view::empty)) {
      continue;
    } else if (row.cells.size() <= layout.column) {
      out.fault(found_wanted(counted(row.cells.size(), "column"),
                             "at least " + std::to_string(layout.column + 1)));
    } else if (!is_heading(row.cells[layout.column], field)) {
      out.value(row.cells[layout.column]);
    }
  }
}

}  // namespace

void Records::clear() {
  records_.clear();
  used_ = 0;
}

std::uint64_t Records::add(std::span<char> piece, const Layout& layout, std::string_view field) {
  const std::string_view text(piece.data(), piece.size());
  RecordWriter out(*this, text, layout.newline);
  if (layout.kind == Kind::blocks) {
    out.blocks(text, true);
  } else if (layout.kind == Kind::csv) {
    read_rows(text, layout, field, out);
  } else {
    return read_lines(piece, layout, field, out);
  }
  out.at_line(text.size());
  return out.line();
}

}  // namespace latcrypt::formats::dump
