#include "formats/encoding/text.h"

#include "formats/encoding/base64.h"
#include "formats/encoding/utf8.h"

namespace latcrypt::formats {

bool is_control(std::uint32_t code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(whitespace)));
  return text.substr(0, text.find_last_not_of(whitespace) + 1);
}

std::string printable(std::string_view name) {
  constexpr std::string_view named = "\\\n\r\t";
  constexpr std::string_view letters = "\\nrt";
  if (std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~' && c != '\\'; })) {
    return std::string(name);
  }
  std::string out;
  out.reserve(name.size());
  while (!name.empty()) {
    const Character next = first_character(name);
    const std::string_view bytes = name.substr(0, std::max<std::size_t>(next.size, 1));
    name.remove_prefix(bytes.size());
    if (!is_control(next.code) && next.code != '\\') {
      out += bytes;
    } else if (const std::size_t i = named.find(bytes); i != std::string_view::npos) {
      out.append("\\").append(1, letters[i]);
    } else {
      for (const std::uint8_t& byte : bytes_of(bytes)) {
        out.append("\\x").append(to_hex({&byte, 1}));
      }
    }
  }
  return out;
}

std::string quote(std::string_view value) {
  constexpr std::size_t longest = 40;
  return std::string("\"")
      .append(printable(value.substr(0, longest)))
      .append(value.size() > longest ? "...\"" : "\"");
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace latcrypt::formats
