#include "formats/dump/rows.h"

#include "formats/dump/csv.h"
#include "formats/encoding/json_scanner.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats::dump {
namespace {

struct FieldValue {
  std::size_t field;
  std::string_view text;
};

void add_row(std::span<const FieldValue> values, RecordWriter& out) {
  bool has_certificate = false;
  for (const FieldValue& value : values) {
    out.rows().fields_met.set(value.field);
    if (!trim(value.text).empty()) {
      out.value(value.text);
      has_certificate = true;
    }
  }
  out.rows().without_certificate += has_certificate ? 0 : 1;
}

// Finds the strings that fields name in one line. "a.b" names both the member "a.b" and the member
// "b" of "a", and an array stands for each of its elements.
class FieldSearch {
 public:
  FieldSearch(std::span<char> line, Fields fields, std::vector<FieldValue>& found)
      : in_(line), fields_(fields), found_(found) {}

  void run() {
    Paths paths{};
    std::ranges::copy(fields_, paths.begin());
    in_.expect('{');
    take_members(paths, 1);
    in_.expect_end();
  }

 private:
  // What is left of each field; nothing for one that leads elsewhere.
  using Paths = std::array<std::optional<std::string_view>, most_fields>;

  void take_members(const Paths& paths, std::size_t depth) {
    if (in_.take('}')) {
      return;
    }
    do {
      const std::string_view name = in_.member_name();
      Paths inner{};
      bool wanted = false;
      for (std::size_t i = 0; i < fields_.size(); ++i) {
        const std::optional<std::string_view>& path = paths.at(i);
        if (path && !path->empty() && path->starts_with(name) &&
            (path->size() == name.size() || (*path)[name.size()] == '.')) {
          inner.at(i) = path->substr(std::min(name.size() + 1, path->size()));
          wanted = true;
        }
      }
      if (wanted) {
        take_value(inner, depth + 1);
      } else {
        in_.skip_value();
      }
    } while (in_.take(','));
    in_.expect('}');
  }

  void take_value(const Paths& paths, std::size_t depth) {
    const auto field = static_cast<std::size_t>(std::ranges::find(paths, "") - paths.begin());
    const bool is_goal = field < paths.size();
    if (depth > limits::nesting) {
      throw LimitError("the line passes the limit of " + counted(limits::nesting, "level"));
    }
    if (in_.take('[')) {
      for (bool first = true; !in_.take(']'); first = false) {
        if (!first) {
          in_.expect(',');
        }
        take_value(paths, depth + 1);
      }
    } else if (!is_goal) {
      if (in_.take('{')) {
        take_members(paths, depth);
      } else {
        in_.skip_value();
      }
    } else if (in_.at_string()) {
      found_.push_back({field, in_.string()});
    } else if (in_.skip_value().json != "null") {
      throw refusal("another value in " + quote(fields_[field]), "a string or an array of strings");
    }
  }

  InPlaceJsonScanner in_;
  Fields fields_;
  std::vector<FieldValue>& found_;
};

void read_json_line(std::span<char> line, Fields fields, std::vector<FieldValue>& values,
                    RecordWriter& out) {
  values.clear();
  try {
    if (line.size() > limits::line) {
      throw LimitError("the line passes the limit of 16 MiB");
    }
    FieldSearch(line, fields, values).run();
  } catch (const FormatError& error) {
    out.fault(error.what(), dynamic_cast<const LimitError*>(&error) != nullptr);
    return;
  }
  if (fields.size() > 1) {
    std::ranges::sort(values, {}, [](const FieldValue& value) {
      return std::pair(value.field, value.text.data());
    });
  }
  add_row(values, out);
}

void read_cells(const CsvRow& row, const Layout& layout, Fields fields,
                std::vector<FieldValue>& values, RecordWriter& out) {
  values.clear();
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::uint32_t column = layout.columns.at(i);
    if (column == no_column) {
      continue;
    }
    if (row.cells.size() <= column) {
      out.fault(found_wanted(counted(row.cells.size(), "column"),
                             "at least " + std::to_string(column + 1)));
      return;
    }
    if (!is_heading(row.cells[column], fields[i])) {
      values.push_back({i, row.cells[column]});
    }
  }
  if (!values.empty()) {
    add_row(values, out);
  }
}

}  // namespace

std::uint64_t read_lines(std::span<char> piece, const Layout& layout, Fields fields,
                         RecordWriter& out) {
  const std::string_view text(piece.data(), piece.size());
  std::vector<FieldValue> values;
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
      read_json_line(piece.subspan(at, end - at), fields, values, out);
    } else {
      out.value(line);
    }
  }
  return number;
}

void read_csv(std::string_view text, const Layout& layout, Fields fields, RecordWriter& out) {
  CsvRow row;
  std::vector<FieldValue> values;
  for (std::size_t at = 0; at < text.size(); at += row.size) {
    out.at_line(at);
    read_csv_row(text.substr(at), layout, row);
    if (row.broken) {
      out.fault(found_wanted("a quote that does not close its cell", "CSV"));
    } else if (!std::ranges::all_of(row.cells, &std::string_view::empty)) {
      read_cells(row, layout, fields, values, out);
    }
  }
}

}  // namespace latcrypt::formats::dump
