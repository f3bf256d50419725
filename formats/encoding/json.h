// JSON values for readers, and one-line objects for writers.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bytes.h"

namespace latcrypt::formats {

// A parsed value. An accessor throws FormatError, naming the member, if the type is another.
class Json {
 public:
  enum class Type : std::uint8_t { null, boolean, integer, number, string, array, object };

  // A value takes about a hundred bytes, however short its text.
  static constexpr std::size_t most_values = 65536;

  // Refuses repeated members, more values, and nesting past the limit. Errors never quote a value.
  static Json parse(std::string_view text, std::size_t values = most_values);

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] const std::string& name() const { return name_; }  // as a member of its object

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::uint64_t integer() const;  // a negative integer counts as Type::number
  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] Bytes base64() const;
  [[nodiscard]] Bytes hex() const;
  [[nodiscard]] std::span<const Json> array() const;
  [[nodiscard]] std::span<const Json> members() const;

  [[nodiscard]] const Json* find(std::string_view member) const;  // null if absent
  [[nodiscard]] const Json& at(std::string_view member) const;
  void allow_only(std::initializer_list<std::string_view> known) const;

 private:
  class Builder;

  void require(Type wanted) const;
  [[noreturn]] void refuse(std::string_view found, std::string_view wanted) const;

  Type type_ = Type::null;
  std::uint64_t integer_ = 0;
  std::string name_;
  std::string string_;
  std::vector<Json> children_;
};

// Builds one object, with its members in the order given and no spaces.
class JsonLine {
 public:
  JsonLine& string(std::string_view member, std::string_view utf8);
  JsonLine& strings(std::string_view member, std::span<const std::string> utf8);
  JsonLine& integer(std::string_view member, std::uint64_t value);
  JsonLine& number(std::string_view member, double value);  // null unless finite
  JsonLine& boolean(std::string_view member, bool value);
  JsonLine& base64(std::string_view member, ByteView bytes);
  // As a string if it is UTF-8, and otherwise in base64 under MEMBER_base64.
  JsonLine& file_name(std::string_view member, std::string_view name);

  JsonLine& object(std::string_view member, const JsonLine& value);
  JsonLine& objects(std::string_view member, const std::vector<JsonLine>& values);

  [[nodiscard]] std::string text() const { return text_ + '}'; }
  // The object and a newline.
  [[nodiscard]] std::string line() const { return text_ + "}\n"; }

 private:
  std::string& begin(std::string_view member);
  void append_string(std::string_view utf8);

  std::string text_ = "{";
};

}  // namespace latcrypt::formats
