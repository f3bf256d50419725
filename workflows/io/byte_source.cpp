#include "workflows/io/byte_source.h"

#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"

namespace latcrypt::workflows {
namespace {

class TextSource {
 public:
  TextSource(ByteSource bytes, bool guess_utf16)
      : bytes_(std::move(bytes)), decoder_(read_head(), guess_utf16) {
    decoder_.decode(ByteView(head_).subspan(decoder_.mark_size()), decoded_);
  }

  std::size_t operator()(std::span<std::uint8_t> buffer) {
    while (decoded_.empty()) {
      const std::size_t size = bytes_(buffer);
      if (size == 0 || !decoder_.is_utf16()) {
        return size;
      }
      decoder_.decode(buffer.first(size), decoded_);
    }
    const std::size_t size = copy_some(decoded_, buffer);
    decoded_.erase(0, size);
    return size;
  }

 private:
  ByteView read_head() {
    std::uint8_t byte = 0;
    while (head_.size() < formats::TextDecoder::head_size && bytes_({&byte, 1}) == 1) {
      head_.push_back(byte);
    }
    return head_;
  }

  ByteSource bytes_;
  formats::Bytes head_;
  formats::TextDecoder decoder_;
  SecretText decoded_;
};

}  // namespace

ByteSource bytes_from(File& file) {
  return [&file](std::span<std::uint8_t> buffer) { return file.read_some(buffer); };
}

ByteSource bytes_from(std::span<const std::uint8_t> head, File& file) {
  return [head, &file](std::span<std::uint8_t> buffer) mutable {
    const std::size_t size = copy_some(formats::text_of(head), buffer);
    head = head.subspan(size);
    return size != 0 ? size : file.read_some(buffer);
  };
}

ByteSource text_from(ByteSource bytes, bool guess_utf16) {
  return TextSource(std::move(bytes), guess_utf16);
}

}  // namespace latcrypt::workflows
