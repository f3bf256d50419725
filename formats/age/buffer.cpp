#include "formats/age/buffer.h"

namespace latcrypt::formats::age {

Source source_of(ByteView head, Source rest) {
  return [head, rest = std::move(rest)](std::span<std::uint8_t> out) mutable {
    const std::size_t size = std::min(head.size(), out.size());
    std::copy_n(head.begin(), size, out.begin());
    head = head.subspan(size);
    return size + (size < out.size() && rest ? rest(out.subspan(size)) : 0);
  };
}

bool Buffer::refill() {
  if (ended_) {
    return false;
  }
  bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(begin_));
  begin_ = 0;
  const std::size_t kept = bytes_.size();
  bytes_.resize(kept + step_);
  const std::size_t size = source_(std::span(bytes_).subspan(kept));
  bytes_.resize(kept + size);
  ended_ = size < step_;
  return size != 0;
}

std::string_view Buffer::peek(std::size_t size) {
  while (held().size() < size && refill()) {
  }
  return held().substr(0, size);
}

std::string_view Buffer::line(std::size_t most) {
  std::size_t newline = held().find('\n');
  while (newline == std::string_view::npos && held().size() < most) {
    const std::size_t searched = held().size();
    if (!refill()) {
      break;
    }
    newline = held().find('\n', searched);
  }
  const std::string_view found = held().substr(0, newline < most ? newline + 1 : most);
  begin_ += found.size();
  return found;
}

std::size_t Buffer::read(std::span<std::uint8_t> out) {
  std::size_t size = held().copy(reinterpret_cast<char*>(out.data()), out.size());
  begin_ += size;
  if (size < out.size() && !ended_) {
    size += source_(out.subspan(size));
    ended_ = size < out.size();
  }
  return size;
}

}  // namespace latcrypt::formats::age
