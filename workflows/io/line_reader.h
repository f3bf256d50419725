// Reading a stream a line at a time, and keeping one for later.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "workflows/io/file.h"
#include "formats/encoding/text.h"

namespace latcrypt::workflows {

// Fills some of the buffer; 0 bytes only at the end.
using ByteSource = std::function<std::size_t(std::span<std::uint8_t>)>;

// The rest of `file`, which must outlive the result.
ByteSource bytes_from(File& file);
// The same as UTF-8 without a byte-order mark, whether it was saved so or as UTF-16.
ByteSource text_from(ByteSource bytes, bool guess_utf16 = true);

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

// A new file in $TMPDIR that is gone once it is closed.
File unnamed_file();

// Bytes kept in memory up to a few megabytes, and beyond that in a file that has no name.
class Spool {
 public:
  void append(std::string_view bytes);
  // From the start. Any number of readers may run at once, after the last append.
  [[nodiscard]] ByteSource reader() const;

 private:
  File file_;
  std::uint64_t in_file_ = 0;
  std::string tail_;
};

}  // namespace latcrypt::workflows
