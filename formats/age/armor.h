// age's armor: strict PEM (RFC 7468, section 3), as a stream.
#pragma once

#include <string>

#include "formats/age/buffer.h"

namespace latcrypt::formats::age {

inline constexpr std::string_view armor_begin = "-----BEGIN AGE ENCRYPTED FILE-----";

class ArmorWriter {
 public:
  // Adds the lines that are now whole to `out`, and with `last` the rest.
  void write(ByteView bytes, bool last, std::string& out);

 private:
  void write_lines(ByteView bytes, std::string& out);

  bool begun_ = false;
  Bytes pending_;       // less than a line
  std::string base64_;  // kept for its memory
};

// Takes CRLF, and under 1 KiB of white space before and after. Anything else is a FormatError.
class ArmorReader {
 public:
  explicit ArmorReader(Buffer& text);

  // A Source.
  std::size_t read(std::span<std::uint8_t> out);
  [[nodiscard]] std::size_t memory() const { return base64_.capacity() + decoded_.capacity(); }

 private:
  void decode_lines();
  void check_tail();

  Buffer& text_;
  std::string base64_;
  Bytes decoded_;
  std::size_t given_ = 0;  // of `decoded_`
  bool short_line_seen_ = false;
  bool ended_ = false;
};

}  // namespace latcrypt::formats::age
