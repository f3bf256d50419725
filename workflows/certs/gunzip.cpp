#include "workflows/certs/gunzip.h"

#include <zlib.h>

#include <memory>

#include "formats/error.h"

namespace latcrypt::workflows::certs {
namespace {

class Inflater {
 public:
  explicit Inflater(ByteSource compressed) : compressed_(std::move(compressed)) {
    constexpr int gzip_only = 16;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_only) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  std::size_t read(std::span<std::uint8_t> buffer) {
    stream_.next_out = buffer.data();
    stream_.avail_out = static_cast<uInt>(buffer.size());
    while (stream_.avail_out == buffer.size()) {
      if (status_ != Z_OK && status_ != Z_STREAM_END && status_ != Z_BUF_ERROR) {
        throw damaged("gzip data that is damaged");
      }
      // Output may be pending with no input left, so only Z_BUF_ERROR shows that it is cut.
      if (stream_.avail_in == 0 && !refill() && status_ != Z_OK) {
        if (status_ == Z_STREAM_END) {
          return 0;
        }
        throw damaged("gzip data that is cut short");
      }
      if (status_ == Z_STREAM_END && *stream_.next_in == 0) {  // padding to a whole block
        ++stream_.next_in;
        --stream_.avail_in;
        continue;
      }
      if (status_ == Z_STREAM_END) {
        inflateReset(&stream_);
      }
      status_ = inflate(&stream_, Z_NO_FLUSH);
    }
    return buffer.size() - stream_.avail_out;
  }

 private:
  static formats::FormatError damaged(std::string_view found) {
    return formats::refusal(found, "a complete stream", "fetch or copy the file again");
  }

  bool refill() {
    stream_.next_in = input_.data();
    stream_.avail_in = static_cast<uInt>(compressed_(input_));
    return stream_.avail_in != 0;
  }

  ByteSource compressed_;
  formats::Bytes input_ = formats::Bytes(64 << 10);
  z_stream stream_{};
  int status_ = Z_OK;
};

}  // namespace

bool starts_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

ByteSource gunzip(ByteSource compressed) {
  return [inflater = std::make_shared<Inflater>(std::move(compressed))](
             std::span<std::uint8_t> buffer) { return inflater->read(buffer); };
}

}  // namespace latcrypt::workflows::certs
