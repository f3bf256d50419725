#include "workflows/jobs/source.h"

#include <utility>

#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::workflows {

void recycle(SecretText& buffer) {
  constexpr std::size_t most_kept = RequestLines::most_bytes + (1 << 20);
  wipe(buffer.data(), buffer.size());
  const bool large = buffer.size() > most_kept;
  buffer.clear();
  if (large) {
    buffer.shrink_to_fit();
  }
}

bool RequestSource::next(RequestLines& lines, std::size_t most_lines) {
  lines.first_index = next_index_;
  while (true) {
    const bool empty = lines.sizes.empty();
    const bool full =
        lines.sizes.size() == most_lines ||
        (!empty && lines.text.size() + unfinished_.size() >= RequestLines::most_bytes);
    if (!full && !unread_.empty()) {
      take_line(lines);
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
  return size <= taken || next_index_ == 0 ? 0 : (size - taken) / (taken / next_index_ + 1);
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

void RequestSource::take_line(RequestLines& lines) {
  const std::string_view part = unread_.substr(0, unread_.find('\n'));
  const bool ends = part.size() < unread_.size();
  unread_.remove_prefix(part.size() + (ends ? 1 : 0));
  if (skipping_) {
    skipping_ = !ends;
  } else if (unfinished_.size() + part.size() > formats::limits::line) {
    lines.sizes.push_back(0);
    ++next_index_;
    recycle(unfinished_);
    skipping_ = !ends;
  } else if (!ends) {
    unfinished_ += part;
  } else if (unfinished_.empty()) {
    add(part, lines);
  } else {
    add(unfinished_ += part, lines);
    recycle(unfinished_);
  }
}

void RequestSource::add(std::string_view line, RequestLines& lines) {
  // Files that were joined have a byte-order mark where each began.
  constexpr std::string_view mark = "\xef\xbb\xbf";
  line.remove_prefix(line.starts_with(mark) ? mark.size() : 0);
  if (line.find_first_not_of(formats::whitespace) != std::string_view::npos) {
    lines.text += line;
    lines.sizes.push_back(line.size());
    ++next_index_;
  }
}

}  // namespace latcrypt::workflows
