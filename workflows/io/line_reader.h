// Reading a stream a line at a time.
#pragma once

#include <optional>
#include <string>

#include "formats/bytes.h"
#include "workflows/io/byte_source.h"

namespace latcrypt::workflows {

class LineReader {
 public:
  LineReader(ByteSource source, std::string name, char separator = '\n');

  // Without its separator, and good until the next call. Throws past the limit on a line.
  std::optional<std::string_view> next();
  [[nodiscard]] std::uint64_t line_number() const { return line_number_; }

 private:
  bool refill();

  ByteSource source_;
  std::string name_;
  char separator_;
  formats::Bytes buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  bool ended_ = false;
  std::uint64_t line_number_ = 0;
};

}  // namespace latcrypt::workflows
