#include "workflows/io/line_reader.h"

#include <algorithm>
#include <cstring>

#include "workflows/io/failure.h"

namespace latcrypt::workflows {
namespace {

constexpr std::size_t first_block_size = 4 << 10;
constexpr std::size_t block_size = 128 << 10;

}  // namespace

LineReader::LineReader(ByteSource source, std::string name, char separator)
    : source_(std::move(source)), name_(std::move(name)), separator_(separator) {}

std::optional<std::string_view> LineReader::next() {
  std::size_t searched = 0;
  while (true) {
    const std::string_view held = formats::text_of(buffer_).substr(begin_, end_ - begin_);
    const std::size_t length = std::min(held.find(separator_, searched), held.size());
    if (length > formats::limits::line) {
      throw Failure({.cause = cause::line_too_long,
                     .file = name_,
                     .wanted = std::to_string(formats::limits::line >> 20),
                     .line = line_number_ + 1});
    }
    if (length < held.size() || (ended_ && length != 0)) {
      begin_ += std::min(length + 1, held.size());
      ++line_number_;
      return held.substr(0, length);
    }
    if (ended_) {
      return std::nullopt;
    }
    searched = length;
    ended_ = !refill();
  }
}

bool LineReader::refill() {
  if (begin_ != 0) {
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= begin_;
    begin_ = 0;
  }
  // It starts small, since most lists are short and each fresh page costs a fault.
  const std::size_t room = std::clamp(2 * buffer_.size(), first_block_size, block_size);
  buffer_.resize(std::max(buffer_.size(), end_ + room));
  const std::size_t size = source_(std::span(buffer_).subspan(end_));
  end_ += size;
  return size != 0;
}

}  // namespace latcrypt::workflows
