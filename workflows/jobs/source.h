// Cuts the job stream into chunks of whole lines, in wiped memory.
#pragma once

#include <optional>
#include <vector>

#include "formats/encoding/saved_text.h"
#include "workflows/jobs/gate.h"

namespace latcrypt::workflows {

// Wipes and empties a buffer. It keeps the memory for the next chunk, unless that is a lot.
void recycle(SecretText& buffer);

struct RequestLines {
  static constexpr std::size_t most_lines = 4096;     // a batch that fills a GPU slot well
  static constexpr std::size_t most_bytes = 8 << 20;  // as many lines with a 1.3 KB key in each

  std::uint64_t first_index = 0;
  SecretText text;                 // the lines, end to end
  std::vector<std::size_t> sizes;  // 0 for a line past the limit, since blank ones are dropped
};

class RequestSource {
 public:
  RequestSource(File& input, Gate& gate) : input_(input), gate_(gate) {}

  // Fills the empty `lines` with at most so many, and says whether more may follow.
  bool next(RequestLines& lines, std::size_t most_lines);
  // About how many requests follow, by the size of the input. 0 for a pipe.
  [[nodiscard]] std::uint64_t guess_rest() const;

 private:
  void read();
  void take_line(RequestLines& lines);
  void add(std::string_view line, RequestLines& lines);

  File& input_;
  Gate& gate_;
  SecretBytes piece_ = SecretBytes(256 << 10);  // stays in a core's own cache
  std::size_t piece_size_ = 0;
  std::optional<formats::TextDecoder> decoder_;
  SecretText decoded_;       // the piece, if the input is UTF-16
  std::string_view unread_;  // the rest of the piece, as UTF-8
  SecretText unfinished_;    // a line that began in an earlier piece
  bool skipping_ = false;    // the rest of a line that is past the limit
  bool ended_ = false;
  std::uint64_t next_index_ = 0;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace latcrypt::workflows
