#include "formats/encoding/saved_text.h"

#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include <vector>

#include "formats/encoding/icu.h"

namespace latcrypt::formats {

// The buffers are ours. Between pieces, ICU holds only the bytes of an unfinished character.
class TextDecoder::Converter {
 public:
  static constexpr std::size_t most_bytes = 4096;

  explicit Converter(const char* encoding) : from_(call_icu(ucnv_open, encoding), ucnv_close) {}

  void decode(std::string_view bytes, SecretText& out) {
    const char* next = bytes.data();
    char16_t* end = units_.data();
    call_icu(ucnv_toUnicode, from_.get(), &end, end + units_.size(), &next, next + bytes.size(),
             nullptr, /*flush=*/false);
    std::int32_t size = 0;
    call_icu(u_strToUTF8, text_.data(), static_cast<std::int32_t>(text_.size()), &size,
             units_.data(), static_cast<std::int32_t>(end - units_.data()));
    out.append(text_.data(), static_cast<std::size_t>(size));
  }

 private:
  // One more for the half of a pair that the last piece left. A unit takes up to 3 bytes of UTF-8.
  static constexpr std::size_t most_units = most_bytes / 2 + 1;

  std::unique_ptr<UConverter, decltype(&ucnv_close)> from_;
  std::vector<char16_t, WipingAllocator<char16_t>> units_{most_units, WipingAllocator<char16_t>()};
  SecretText text_ = SecretText(3 * most_units, '\0');
};

TextDecoder::TextDecoder(ByteView head, bool guess) {
  // ICU knows more marks than these, and that of UTF-7, "+/v8", may begin a passphrase or base64.
  const std::string_view start = text_of(head).substr(0, 3);
  std::int32_t size = 0;
  const char* found = start.empty() ? nullptr
                                    : call_icu(ucnv_detectUnicodeSignature, start.data(),
                                               static_cast<std::int32_t>(start.size()), &size);
  const std::string_view marked = found != nullptr ? found : "";
  if (marked == "UTF-8" || marked.starts_with("UTF-16")) {
    mark_size_ = static_cast<std::size_t>(size);
    utf16_ = marked == "UTF-8" ? nullptr : found;
  } else if (guess && head.size() >= head_size) {
    // Without a mark, two ASCII characters give UTF-16 away by their zero bytes.
    if (head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0) {
      utf16_ = "UTF-16BE";
    } else if (head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0) {
      utf16_ = "UTF-16LE";
    }
  }
}

void TextDecoder::decode(ByteView piece, SecretText& out) {
  if (!is_utf16()) {
    out += text_of(piece);
    return;
  }
  if (!converter_) {
    converter_ = std::make_shared<Converter>(utf16_);
  }
  for (std::size_t at = 0; at < piece.size(); at += Converter::most_bytes) {
    converter_->decode(text_of(piece).substr(at, Converter::most_bytes), out);
  }
}

SecretText decode_text(ByteView file) {
  TextDecoder decoder(file);
  SecretText text;
  text.reserve(file.size() + 32);  // on the heap, where it is wiped, however short
  decoder.decode(file.subspan(decoder.mark_size()), text);
  return text;
}

}  // namespace latcrypt::formats
