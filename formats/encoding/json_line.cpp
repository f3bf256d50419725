#include <array>
#include <charconv>
#include <cmath>

#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
#include "formats/encoding/utf8.h"

namespace latcrypt::formats {

std::string& JsonLine::begin(std::string_view member) {
  return text_.append(text_.size() == 1 ? "\"" : ",\"").append(member).append("\":");
}

// RFC 8259, section 7.
void JsonLine::append_string(std::string_view utf8) {
  text_ += '"';
  for (const std::uint8_t& byte : bytes_of(utf8)) {
    if (byte == '\n') {
      text_ += "\\n";
    } else if (byte < 0x20 || byte == 0x7f) {
      text_.append("\\u00").append(to_hex({&byte, 1}));
    } else {
      if (byte == '"' || byte == '\\') {
        text_ += '\\';
      }
      text_ += static_cast<char>(byte);
    }
  }
  text_ += '"';
}

JsonLine& JsonLine::string(std::string_view member, std::string_view utf8) {
  begin(member);
  append_string(utf8);
  return *this;
}

JsonLine& JsonLine::strings(std::string_view member, std::span<const std::string> utf8) {
  begin(member) += '[';
  for (const std::string& each : utf8) {
    text_ += &each == utf8.data() ? "" : ",";
    append_string(each);
  }
  text_ += ']';
  return *this;
}

JsonLine& JsonLine::object(std::string_view member, const JsonLine& value) {
  begin(member) += value.text();
  return *this;
}

JsonLine& JsonLine::objects(std::string_view member, const std::vector<JsonLine>& values) {
  begin(member) += '[';
  for (const JsonLine& each : values) {
    text_.append(&each == values.data() ? "" : ",").append(each.text());
  }
  text_ += ']';
  return *this;
}

JsonLine& JsonLine::integer(std::string_view member, std::uint64_t value) {
  begin(member) += std::to_string(value);
  return *this;
}

JsonLine& JsonLine::number(std::string_view member, double value) {
  std::array<char, 32> digits{};  // the shortest form of a double takes at most 24
  std::to_chars(digits.data(), digits.data() + digits.size() - 1, value);
  begin(member) += std::isfinite(value) ? digits.data() : "null";
  return *this;
}

JsonLine& JsonLine::boolean(std::string_view member, bool value) {
  begin(member) += value ? "true" : "false";
  return *this;
}

JsonLine& JsonLine::base64(std::string_view member, ByteView bytes) {
  begin(member) += '"';
  append_base64_vartime(text_, bytes);
  text_ += '"';
  return *this;
}

JsonLine& JsonLine::file_name(std::string_view member, std::string_view name) {
  return is_utf8(name) ? string(member, name)
                       : base64(std::string(member) + "_base64", bytes_of(name));
}

}  // namespace latcrypt::formats
