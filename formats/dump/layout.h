// How a dump lays out its certificates, as told from its first bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace latcrypt::formats::dump {

enum class Kind : std::uint8_t {
  blocks,  // PEM and DER in any mixture, with text between
  lines,   // of base64
  json_lines,
  csv,
};

struct Layout {
  Kind kind = Kind::blocks;
  char newline = '\n';
  char delimiter = ',';
  std::uint32_t column = 0;
};

struct Detected {
  Layout layout;
  std::size_t start = 0;  // of the data, past a byte-order mark and a title
};

inline constexpr std::size_t head_size = 256 << 10;

// `head` is the first head_size bytes, or all there are, in UTF-8 if they are text. `field` is
// empty or names a column or a member. Throws FormatError if one is needed and missing.
Detected detect_layout(std::string_view head, std::string_view field);

}  // namespace latcrypt::formats::dump
