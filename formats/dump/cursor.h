// Big-endian numbers, and strings that follow their lengths, as TLS and Java write them.
#pragma once

#include "formats/bytes.h"
#include "formats/error.h"

namespace latcrypt::formats::dump {

// Throws FormatError at the end of its bytes.
class Cursor {
 public:
  // `what` is for the message: "a Java store".
  Cursor(ByteView bytes, std::string_view what) : bytes_(bytes), what_(what) {}

  [[nodiscard]] bool empty() const { return at_ == bytes_.size(); }
  [[nodiscard]] std::size_t offset() const { return at_; }
  [[nodiscard]] FormatError damage() const {
    return refusal(std::string(what_) + " that is cut or damaged", "a complete one");
  }

  ByteView take(std::size_t size) {
    if (size > bytes_.size() - at_) {
      throw damage();
    }
    at_ += size;
    return bytes_.subspan(at_ - size, size);
  }
  std::size_t number(std::size_t width) {
    std::size_t value = 0;
    for (const std::uint8_t byte : take(width)) {
      value = value << 8 | byte;
    }
    return value;
  }
  ByteView string(std::size_t width) { return take(number(width)); }

 private:
  ByteView bytes_;
  std::string_view what_;
  std::size_t at_ = 0;
};

}  // namespace latcrypt::formats::dump
