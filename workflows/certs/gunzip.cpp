#include "workflows/certs/gunzip.h"

#include <isa-l/igzip_lib.h>

#include <memory>

#include "formats/bytes.h"
#include "latcrypt/certs.h"

namespace latcrypt::workflows::certs {
namespace {

class Inflater {
 public:
  Inflater(ByteSource compressed, std::string name)
      : compressed_(std::move(compressed)), name_(std::move(name)) {
    isal_inflate_init(&stream_);
    stream_.crc_flag = ISAL_GZIP;
  }

  std::size_t read(std::span<std::uint8_t> buffer) {
    stream_.next_out = buffer.data();
    stream_.avail_out = static_cast<std::uint32_t>(buffer.size());
    while (stream_.avail_out == buffer.size()) {
      if (status_ != ISAL_DECOMP_OK) {
        throw Failure({cause::gzip_damaged, name_});
      }
      const bool has_input = stream_.avail_in != 0 || refill();
      if (stream_.block_state == ISAL_BLOCK_FINISH) {
        if (!has_input) {
          return 0;
        }
        if (*stream_.next_in == 0) {  // padding to a whole block
          ++stream_.next_in;
          --stream_.avail_in;
          continue;
        }
        isal_inflate_reset(&stream_);
      }
      status_ = isal_inflate(&stream_);
      // Output may be pending with no input left, so only a call that gives none shows a cut.
      if (!has_input && status_ == ISAL_DECOMP_OK && stream_.avail_out == buffer.size() &&
          stream_.block_state != ISAL_BLOCK_FINISH) {
        throw Failure({cause::gzip_cut, name_});
      }
    }
    return buffer.size() - stream_.avail_out;
  }

 private:
  bool refill() {
    stream_.next_in = input_.data();
    stream_.avail_in = static_cast<std::uint32_t>(compressed_(input_));
    return stream_.avail_in != 0;
  }

  ByteSource compressed_;
  std::string name_;
  formats::Bytes input_ = formats::Bytes(256 << 10);
  inflate_state stream_{};
  int status_ = ISAL_DECOMP_OK;
};

}  // namespace

ByteSource gunzip(ByteSource compressed, std::string name) {
  return [inflater = std::make_shared<Inflater>(std::move(compressed), std::move(name))](
             std::span<std::uint8_t> buffer) { return inflater->read(buffer); };
}

}  // namespace latcrypt::workflows::certs
