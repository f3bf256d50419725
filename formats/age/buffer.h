// A stream that is read first by lines and then by bytes.
#pragma once

#include <functional>

#include "formats/bytes.h"

namespace latcrypt::formats::age {

// Fills the buffer, unless the stream ends first.
using Source = std::function<std::size_t(std::span<std::uint8_t>)>;

// `head`, which must outlive the result, and then `rest` if there is one.
Source source_of(ByteView head, Source rest = {});

// Once its source has ended, it never calls it again. Views are good until the next call.
class Buffer {
 public:
  // It asks the source for `step` bytes at a time.
  Buffer(Source source, std::size_t step) : source_(std::move(source)), step_(step) {}

  // The next `size` bytes, or as many as there are, without consuming them.
  std::string_view peek(std::size_t size);
  // With its newline, unless the stream ends or `most` bytes pass first.
  std::string_view line(std::size_t most);
  // A Source.
  std::size_t read(std::span<std::uint8_t> out);

  [[nodiscard]] bool source_ended() const { return ended_; }
  [[nodiscard]] std::size_t memory() const { return bytes_.capacity(); }

 private:
  [[nodiscard]] std::string_view held() const { return text_of(bytes_).substr(begin_); }
  bool refill();

  Source source_;
  std::size_t step_;
  Bytes bytes_;
  std::size_t begin_ = 0;
  bool ended_ = false;
};

}  // namespace latcrypt::formats::age
