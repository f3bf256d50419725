#include "workflows/jobs/line_cutter.h"

#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::workflows {

void recycle(SecretText& buffer, std::size_t most_kept) {
  wipe(buffer.data(), buffer.size());
  const bool large = buffer.size() > most_kept;
  buffer.clear();
  if (large) {
    buffer.shrink_to_fit();
  }
}

void LineCutter::take_line(std::string_view& unread, RequestLines& lines) {
  const std::string_view part = unread.substr(0, unread.find('\n'));
  const bool ends = part.size() < unread.size();
  unread.remove_prefix(part.size() + (ends ? 1 : 0));
  if (skipping_) {
    skipping_ = !ends;
  } else if (unfinished_.size() + part.size() > formats::limits::line) {
    lines.sizes.push_back(0);
    ++count_;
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

void LineCutter::add(std::string_view line, RequestLines& lines) {
  // Files that were joined have a byte-order mark where each began.
  constexpr std::string_view mark = "\xef\xbb\xbf";
  line.remove_prefix(line.starts_with(mark) ? mark.size() : 0);
  if (line.find_first_not_of(formats::whitespace) != std::string_view::npos) {
    lines.text += line;
    lines.sizes.push_back(line.size());
    ++count_;
  }
}

}  // namespace latcrypt::workflows
