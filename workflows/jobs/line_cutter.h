// From pieces of text to whole lines of requests, in wiped memory.
#pragma once

#include <vector>

#include "formats/bytes.h"

namespace latcrypt::workflows {

struct RequestLines {
  static constexpr std::size_t most_lines = 4096;     // a batch that fills a GPU slot well
  static constexpr std::size_t most_bytes = 8 << 20;  // as many lines with a 1.3 KB key in each

  std::uint64_t first_index = 0;
  SecretText text;                 // the lines, end to end
  std::vector<std::size_t> sizes;  // 0 for a line past the limit, since blank ones are dropped
};

// Wipes and empties a buffer. It keeps the memory for the next chunk, unless that is a lot.
void recycle(SecretText& buffer, std::size_t most_kept = RequestLines::most_bytes + (1 << 20));

class LineCutter {
 public:
  // Takes `unread` up to the end of a line, or else all of it.
  void take_line(std::string_view& unread, RequestLines& lines);
  void shrink() { unfinished_.shrink_to_fit(); }

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] std::size_t unfinished() const { return unfinished_.size(); }

 private:
  void add(std::string_view line, RequestLines& lines);

  SecretText unfinished_;  // a line that began in an earlier piece
  bool skipping_ = false;  // the rest of a line that is past the limit
  std::uint64_t count_ = 0;
};

}  // namespace latcrypt::workflows
