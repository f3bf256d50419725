// Text files of records, whose lines are "name = value" or "name: value".
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "formats/bytes.h"

namespace latcrypt::lab {

using FieldNames = std::initializer_list<std::string_view>;

// What publishers call the same thing.
namespace field_names {
inline const FieldNames public_key{"pk", "ek", "pub", "public_key", "hexpub", "EncodedPublicKey"};
inline const FieldNames secret_key{"sk",          "dk",      "priv",
                                   "private_key", "hexpriv", "EncodedPrivateKey"};
inline const FieldNames signature{"signature", "sm"};
inline const FieldNames ciphertext{"ct", "c", "ciphertext", "Ciphertext"};
inline const FieldNames shared_secret{"ss", "k", "shared_secret"};
}  // namespace field_names

inline bool is_among(std::string_view name, FieldNames names) {
  return std::ranges::count(names, name) != 0;
}

struct HexField {
  std::string name;
  formats::Bytes bytes;
};

// It keeps account of the fields that its reader takes. All of it throws FormatError.
class Record {
 public:
  explicit Record(std::size_t line) : line_(line) {}

  void add(std::string_view name, std::string_view value);
  // One that is in brackets above it, which need not be taken.
  void inherit(std::string_view name, std::string_view value);

  // "count 7", or else "line 12".
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool has(FieldNames names) const { return peek(names).has_value(); }
  [[nodiscard]] bool has_only(FieldNames names) const {
    return std::ranges::all_of(fields_,
                               [&](const Field& field) { return is_among(field.name, names); });
  }
  [[nodiscard]] std::optional<std::string_view> peek(FieldNames names) const;

  // Of the first of these names that it has.
  std::optional<std::string_view> take(FieldNames names);
  std::optional<HexField> take_hex(FieldNames names);
  std::optional<std::uint64_t> take_number(FieldNames names);
  // The same for one that it must have.
  HexField hex(FieldNames names);
  std::uint64_t number(FieldNames names);

  // Refuses a field that has not been taken, and is no mere label.
  void finish() const;

 private:
  struct Field {
    std::string_view name;
    std::string_view value;
    bool taken = false;
  };

  [[nodiscard]] std::size_t place_of(FieldNames names) const;

  std::size_t line_;
  std::vector<Field> fields_;
};

// Views of the text.
struct RecordFile {
  std::vector<std::string_view> comments;
  std::vector<Record> records;
};

// If the first field is "count", that begins each record, and otherwise blank lines part them.
// OpenSSL's "Ctrl = name:value" is the field of that name.
RecordFile split_records(std::string_view text);

// Whether an early line is a field with hex digits.
bool looks_like_records(std::string_view text);

}  // namespace latcrypt::lab
