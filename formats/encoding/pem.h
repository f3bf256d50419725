// PEM (RFC 7468): written strictly, read as laxly as people save it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bytes.h"

namespace latcrypt::formats {

struct PemBlock {
  std::string_view label;
  std::string_view body;

  [[nodiscard]] SecretBytes decode() const;
  [[nodiscard]] Bytes decode_vartime() const;
};

// A BEGIN or an END line, as offsets into the text.
struct PemMark {
  std::size_t start;
  std::size_t end;  // past its closing dashes, or past BEGIN or END if it has none
  bool begins;
  std::optional<std::string_view> label;  // nothing if the line is unfinished
};

// The first that starts at or after `from`.
std::optional<PemMark> find_pem_mark(std::string_view text, std::size_t from = 0);

// Whether the text has a BEGIN or an END line, well formed or not.
bool looks_like_pem(std::string_view text);

// Views of every block, ignoring the text around them. A BEGIN without its END, or the reverse,
// throws FormatError.
std::vector<PemBlock> find_pem_blocks(std::string_view text);

// Whether the text, already trimmed, is a block and nothing else. Throws as find_pem_blocks does.
bool is_one_pem_block(std::string_view text);

SecretText to_pem(std::string_view label, ByteView der);
std::string to_pem_vartime(std::string_view label, ByteView der);

}  // namespace latcrypt::formats
