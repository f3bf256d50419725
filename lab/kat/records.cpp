#include "lab/kat/records.h"

#include <map>

#include "formats/encoding/base64.h"
#include "formats/encoding/decimal.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::lab {
namespace {

using formats::quote;
using formats::refusal;
using formats::trim;

constexpr std::size_t most_fields = 64;

// latcrypt-kat(1) lists them.
const FieldNames labels{"count",       "COUNT",       "reason",   "Title", "KeyName",
                        "FIPSversion", "Availablein", "vsId",     "tgId",  "tcId",
                        "revision",    "isSample",    "testType", "mode",  "function"};

std::string_view take_line(std::string_view& text) {
  const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
  const std::string_view line = trim(text.substr(0, end));
  text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
  return line;
}

using NameAndValue = std::pair<std::string_view, std::string_view>;

std::optional<NameAndValue> split_field(std::string_view line) {
  const std::size_t at = line.find_first_of("=:");
  if (at == line.npos || at == 0) {
    return std::nullopt;
  }
  const NameAndValue field{trim(line.substr(0, at)), trim(line.substr(at + 1))};
  return field.first == "Ctrl" || field.first == "CtrlOut"
             ? split_field(field.second.substr(0, field.second.find("Ctrl")))
             : field;
}

template <class T>
T required(std::optional<T> value, FieldNames names) {
  if (!value) {
    throw refusal("no field " + quote(*names.begin()), "a whole record");
  }
  return std::move(*value);
}

}  // namespace

void Record::add(std::string_view name, std::string_view value) {
  // Bouncy Castle's cases to verify give their signature twice.
  if (name == "signature" && has({"testPassed"}) && peek({name}) == value) {
    return;
  }
  if (has({name}) || fields_.size() == most_fields) {
    throw refusal(has({name}) ? "the field " + quote(name) + " twice" : "over 64 fields",
                  "it once in a record");
  }
  fields_.push_back({name, value});
}

void Record::inherit(std::string_view name, std::string_view value) {
  if (!has({name})) {
    fields_.push_back({name, value, true});
  }
}

std::string Record::name() const {
  const auto count = peek({"count", "COUNT"});
  return count ? "count " + formats::printable(*count) : "line " + std::to_string(line_);
}

std::size_t Record::place_of(FieldNames names) const {
  return static_cast<std::size_t>(
      std::ranges::find_if(fields_,
                           [&](const Field& field) { return is_among(field.name, names); }) -
      fields_.begin());
}

std::optional<std::string_view> Record::peek(FieldNames names) const {
  return place_of(names) < fields_.size() ? std::optional(fields_[place_of(names)].value)
                                          : std::nullopt;
}

std::optional<std::string_view> Record::take(FieldNames names) {
  if (has(names)) {
    fields_[place_of(names)].taken = true;
  }
  return peek(names);
}

std::optional<HexField> Record::take_hex(FieldNames names) {
  const auto text = take(names);
  if (!text) {
    return std::nullopt;
  }
  const std::string_view name = fields_[place_of(names)].name;
  const auto bytes = formats::from_hex(*text == "\"\"" ? "" : *text);
  if (!bytes) {
    throw refusal("other text in " + quote(name), "pairs of hex digits");
  }
  return HexField{std::string(name), formats::copy_of<formats::Bytes>(*bytes)};
}

std::optional<std::uint64_t> Record::take_number(FieldNames names) {
  const auto text = take(names);
  const auto value = text ? formats::parse_integer(*text) : std::nullopt;
  if (text && !value) {
    throw refusal("other text in " + quote(fields_[place_of(names)].name), "a number");
  }
  return value;
}

HexField Record::hex(FieldNames names) { return required(take_hex(names), names); }

std::uint64_t Record::number(FieldNames names) { return required(take_number(names), names); }

void Record::finish() const {
  for (const Field& field : fields_) {
    if (!field.taken && !is_among(field.name, labels)) {
      throw refusal("the unknown field " + quote(field.name),
                    "only what this kind of record checks");
    }
  }
}

RecordFile split_records(std::string_view text) {
  RecordFile file;
  std::map<std::string_view, std::string_view> bracketed;
  bool counted = false;
  bool is_open = false;  // the last record takes further fields
  const auto close = [&] {
    for (const auto& [name, value] : bracketed) {
      if (is_open) {
        file.records.back().inherit(name, value);
      }
    }
    is_open = false;
  };
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (line.starts_with('#')) {
      file.comments.push_back(trim(line.substr(1)));
    } else if (line.starts_with('[') && line.ends_with(']') && bracketed.size() < most_fields) {
      close();
      if (const auto field = split_field(line.substr(1, line.size() - 2))) {
        bracketed[field->first] = field->second;
      }
    } else if (const auto field = split_field(line)) {
      counted = counted || (file.records.empty() && field->first == "count");
      if (!is_open || (counted && field->first == "count")) {
        close();
        file.records.emplace_back(number);
        is_open = true;
      }
      file.records.back().add(field->first, field->second);
    } else if (!line.empty()) {
      throw refusal("other text on line " + std::to_string(number),
                    "ACVP JSON, or lines of \"field = value\"");
    } else if (!counted) {
      close();
    }
  }
  close();
  return file;
}

bool looks_like_records(std::string_view text) {
  for (int tried = 0; tried < 20 && !text.empty();) {
    const std::string_view line = take_line(text);
    if (line.empty() || line.starts_with('#')) {
      continue;
    }
    ++tried;
    const std::size_t start = line.find_last_of("=: ") + 1;
    if (split_field(line) && line.size() - start >= 32 &&
        formats::from_hex(line.substr(start, 32))) {
      return true;
    }
  }
  return false;
}

}  // namespace latcrypt::lab
