// How a dump lays out its certificates, as told from its first bytes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace latcrypt::formats::dump {

enum class Kind : std::uint8_t {
  blocks,  // PEM and DER in any mixture, with text between
  lines,   // of base64
  json_lines,
  csv,
  log_entries,
  // The rest are never cut.
  log_tile,
  java_store,
  pkcs12,
  certdata,
  key,  // or a request for a certificate, in DER; it holds nothing for us
};

// Columns or members.
using Fields = std::span<const std::string>;
inline constexpr std::size_t most_fields = 8;
inline constexpr std::uint32_t no_column = UINT32_MAX;

struct Layout {
  Kind kind = Kind::blocks;
  char newline = '\n';
  char delimiter = ',';
  std::array<std::uint32_t, most_fields> columns{};  // of each field
};

struct Detected {
  Layout layout;
  std::size_t start = 0;  // of the data, past a byte-order mark and a title
};

inline constexpr std::size_t head_size = 256 << 10;

// Of the forms that are no text, and so must not be taken for UTF-16.
std::optional<Kind> binary_kind(std::string_view head);

// `head` is the first head_size bytes, or all there are, in UTF-8 if they are text. Throws
// FormatError if a field is needed and missing.
Detected detect_layout(std::string_view head, Fields fields);

}  // namespace latcrypt::formats::dump
