// UTF-8 (RFC 3629): no overlong forms, no surrogates, nothing past U+10FFFF.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace latcrypt::formats {

struct Character {
  std::uint32_t code = 0;
  std::size_t size = 0;  // 0 if malformed
};

// Of text that is not empty.
Character first_character(std::string_view text);

bool is_utf8(std::string_view text);

// False, adding nothing, if `code` is no character.
bool append_utf8(std::uint32_t code, std::string& out);

}  // namespace latcrypt::formats
