#include "workflows/certs/gunzip.h"

#include <isa-l/igzip_lib.h>

#include <cstring>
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
    stream_.block_state = ISAL_BLOCK_FINISH;
    stream_.next_in = input_.data();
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
        begin_member();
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
  // Keeps what is left of the input. Says whether it got more.
  bool refill() {
    std::memmove(input_.data(), stream_.next_in, stream_.avail_in);
    stream_.next_in = input_.data();
    const std::size_t more = compressed_(std::span(input_).subspan(stream_.avail_in));
    stream_.avail_in += static_cast<std::uint32_t>(more);
    return more != 0;
  }

  // ISA-L loses its place in a header that comes in two pieces, and ignores the reserved flags.
  void begin_member() {
    for (bool more = true; more && stream_.avail_in < input_.size() / 2;) {
      more = refill();
    }
    isal_inflate_reset(&stream_);
    isal_gzip_header header{};
    const int status = isal_read_gzip_header(&stream_, &header);
    if (status != ISAL_DECOMP_OK || header.flags >= 0x20) {
      throw Failure({status == ISAL_END_INPUT ? cause::gzip_cut : cause::gzip_damaged, name_});
    }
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
