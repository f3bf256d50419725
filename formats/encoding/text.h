// Text as editors and shells save it, and names as a terminal can show them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/bytes.h"

namespace latcrypt::formats {

inline constexpr std::string_view whitespace = " \t\r\n\v\f";

// Turns a stream of UTF-8 or UTF-16, with or without a byte-order mark, into UTF-8.
class TextDecoder {
 public:
  static constexpr std::size_t head_size = 4;

  // `head` is the first head_size bytes of the stream or more, unless the stream is shorter.
  // Without `guess`, UTF-16 needs its mark.
  explicit TextDecoder(ByteView head, bool guess = true);

  // The length of the byte-order mark, which the caller skips.
  [[nodiscard]] std::size_t mark_size() const { return mark_size_; }
  [[nodiscard]] bool is_utf16() const { return utf16_; }
  // A piece may end inside a character. Unpaired surrogates become U+FFFD.
  void decode(ByteView piece, SecretText& out);

 private:
  void take_unit(std::uint32_t unit, SecretText& out);

  std::size_t mark_size_ = 0;
  bool utf16_ = false;
  bool big_endian_ = false;
  int first_byte_ = -1;               // of an unfinished unit
  std::uint32_t high_surrogate_ = 0;  // of an unfinished pair
};

SecretText decode_text(ByteView file);

struct Character {
  std::uint32_t code = 0;
  std::size_t size = 0;  // 0 if malformed
};

// Of UTF-8 that is not empty.
Character first_character(std::string_view text);

template <class Text>
void append_utf8(std::uint32_t code, Text& out) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const int tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out += static_cast<char>((0xff80U >> tail) | (code >> (6 * tail)));
  for (int i = tail - 1; i >= 0; --i) {
    out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
  }
}

// C0, DEL and C1, then the line separators and the marks that reorder text on the screen.
bool is_control(std::uint32_t code);

// RFC 3629: no overlong forms, no surrogates, nothing past U+10FFFF.
bool is_utf8(std::string_view text);

std::string_view trim(std::string_view text);

// Escapes backslashes, control characters and bytes that are not UTF-8, so that a name can
// neither forge a line of output nor drive the terminal.
std::string printable(std::string_view name);

// A value from a file or the command line, for a message: printable, shortened and in quotes.
std::string quote(std::string_view value);

// "1 file", "2 files".
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace latcrypt::formats
