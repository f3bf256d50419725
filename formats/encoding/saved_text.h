// Text as editors and shells save it: UTF-8 or UTF-16, with or without a byte-order mark.
#pragma once

#include <cstddef>
#include <memory>

#include "formats/bytes.h"

namespace latcrypt::formats {

// Turns one stream into UTF-8. The text may be a key, so it passes only through wiped memory.
class TextDecoder {
 public:
  static constexpr std::size_t head_size = 4;

  // `head` is the first head_size bytes of the stream or more, unless the stream is shorter.
  // Without `guess`, UTF-16 needs its mark.
  explicit TextDecoder(ByteView head, bool guess = true);

  // The length of the byte-order mark, which the caller skips.
  [[nodiscard]] std::size_t mark_size() const { return mark_size_; }
  [[nodiscard]] bool is_utf16() const { return utf16_ != nullptr; }
  // A piece may end inside a character. Unpaired surrogates become U+FFFD.
  void decode(ByteView piece, SecretText& out);

 private:
  class Converter;

  std::size_t mark_size_ = 0;
  const char* utf16_ = nullptr;           // ICU's name for the encoding, or null for UTF-8
  std::shared_ptr<Converter> converter_;  // made on first use; a copy goes on with the same stream
};

SecretText decode_text(ByteView file);

}  // namespace latcrypt::formats
