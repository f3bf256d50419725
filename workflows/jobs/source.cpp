#include "workflows/jobs/source.h"

#include <utility>

#include "formats/encoding/saved_text.h"

namespace latcrypt::workflows {

bool RequestSource::next(RequestLines& lines, std::size_t most_lines) {
  lines.first_index = cutter_.count();
  while (true) {
    const bool empty = lines.sizes.empty();
    const bool full =
        lines.sizes.size() == most_lines ||
        (!empty && lines.text.size() + cutter_.unfinished() >= RequestLines::most_bytes);
    if (!full && !unread_.empty()) {
      cutter_.take_line(unread_, lines);
      continue;
    }
    if (unread_.empty() && decoder_) {
      wipe(piece_.data(), std::exchange(piece_size_, 0));
      recycle(decoded_);
    }
    const Gate::Filling unfilled = empty ? Gate::Filling::empty : Gate::Filling::partial;
    const Gate::Step step = gate_.wait(full || ended_ ? Gate::Filling::complete : unfilled);
    if (step == Gate::Step::read) {
      read();
      continue;
    }
    if (step == Gate::Step::stop) {
      lines.sizes.clear();
    }
    return step == Gate::Step::hand_over && !(ended_ && unread_.empty());
  }
}

std::uint64_t RequestSource::guess_rest() const {
  const std::uint64_t taken = bytes_read_ - std::min<std::uint64_t>(bytes_read_, unread_.size());
  const std::uint64_t size = input_.info().size;
  return size <= taken || cutter_.count() == 0 ? 0 : (size - taken) / (taken / cutter_.count() + 1);
}

void RequestSource::read() {
  const std::size_t size = input_.read_some(std::span(piece_).subspan(piece_size_));
  piece_size_ += size;
  bytes_read_ += size;
  ended_ = size == 0;
  ByteView bytes = ByteView(piece_).first(piece_size_);
  if (!decoder_) {
    // The first bytes tell the encoding, but a whole line must not wait for more of them.
    if (bytes.size() < formats::TextDecoder::head_size && !ended_ && bytes.back() != '\n') {
      return;
    }
    decoder_.emplace(bytes);
    bytes = bytes.subspan(decoder_->mark_size());
  }
  unread_ = formats::text_of(bytes);
  if (decoder_->is_utf16() || ended_) {
    decoder_->decode(bytes, decoded_);
    unread_ = decoded_.append(ended_ ? "\n" : "");  // the last line may lack one
  }
}

}  // namespace latcrypt::workflows
