#include "workflows/certs/flow.h"

#include <cstring>

namespace latcrypt::workflows::certs {

ByteView Flow::window(std::uint64_t offset, std::size_t size) {
  if (offset < start_) {
    throw std::logic_error("a flow was read backwards");
  }
  while (!ended_ && start_ + filled_ < offset + size) {
    read_more();
  }
  const std::size_t first = std::min<std::uint64_t>(offset - start_, filled_);
  return ByteView(buffer_).subspan(first, std::min(size, filled_ - first));
}

// It moves no more bytes than it drops, so the time stays linear.
void Flow::forget_before(std::uint64_t offset) {
  const std::size_t dropped = std::min<std::uint64_t>(offset - std::min(offset, start_), filled_);
  if (dropped != 0 && dropped >= filled_ - dropped) {
    filled_ -= dropped;
    start_ += dropped;
    std::memmove(buffer_.data(), buffer_.data() + dropped, filled_);
  }
}

std::optional<Failure> Flow::failure() const {
  std::optional<Failure> outermost;
  for (const Flow* layer = this; layer != nullptr; layer = layer->outer_.get()) {
    outermost = layer->failure_ ? layer->failure_ : outermost;
  }
  return outermost;
}

void Flow::read_more() {
  constexpr std::size_t step = 64 << 10;
  buffer_.resize(std::max(buffer_.size(), filled_ + step));
  try {
    const std::size_t more =
        parsing(path_, [&] { return bytes_(std::span(buffer_).subspan(filled_, step)); });
    filled_ += more;
    ended_ = more == 0;
  } catch (const Failure& failure) {
    failure_ = failure;
    ended_ = true;
  }
}

}  // namespace latcrypt::workflows::certs
