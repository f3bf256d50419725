#include "formats/encoding/utf8.h"

#include <unicode/utf8.h>

#include <array>

#include "formats/bytes.h"

namespace latcrypt::formats {

Character first_character(std::string_view text) {
  std::size_t size = 0;
  UChar32 code = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): in ICU's macro
  U8_NEXT(bytes_of(text), size, text.size(), code);
  return code < 0 ? Character{} : Character{static_cast<std::uint32_t>(code), size};
}

bool is_utf8(std::string_view text) {
  UChar32 code = 0;
  for (std::size_t at = 0; at < text.size() && code >= 0;) {
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): likewise
    U8_NEXT(bytes_of(text), at, text.size(), code);
  }
  return code >= 0;
}

bool append_utf8(std::uint32_t code, std::string& out) {
  std::array<std::uint8_t, U8_MAX_LENGTH> bytes{};
  std::size_t size = 0;
  bool refused = false;
  U8_APPEND(bytes, size, bytes.size(), code, refused);
  out += text_of(ByteView(bytes).first(size));
  return !refused;
}

}  // namespace latcrypt::formats
