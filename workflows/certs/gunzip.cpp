#include "workflows/certs/gunzip.h"

#include <zlib.h>

#include <memory>

#include "formats/bytes.h"
#include "latcrypt/certs.h"

namespace latcrypt::workflows::certs {
namespace {

class Inflater {
 public:
  Inflater(ByteSource compressed, std::string name)
      : compressed_(std::move(compressed)), name_(std::move(name)) {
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
        throw Failure({cause::gzip_damaged, name_});
      }
      // Output may be pending with no input left, so only Z_BUF_ERROR shows that it is cut.
      if (stream_.avail_in == 0 && !refill() && status_ != Z_OK) {
        if (status_ == Z_STREAM_END) {
          return 0;
        }
        throw Failure({cause::gzip_cut, name_});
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
  bool refill() {
    stream_.next_in = input_.data();
    stream_.avail_in = static_cast<uInt>(compressed_(input_));
    return stream_.avail_in != 0;
  }

  ByteSource compressed_;
  std::string name_;
  formats::Bytes input_ = formats::Bytes(64 << 10);
  z_stream stream_{};
  int status_ = Z_OK;
};

}  // namespace

ByteSource gunzip(ByteSource compressed, std::string name) {
  return [inflater = std::make_shared<Inflater>(std::move(compressed), std::move(name))](
             std::span<std::uint8_t> buffer) { return inflater->read(buffer); };
}

}  // namespace latcrypt::workflows::certs
