// Cuts the job stream into chunks of whole lines, in wiped memory.
#pragma once

#include <optional>
#include <vector>

#include "formats/encoding/saved_text.h"
#include "workflows/jobs/gate.h"
#include "workflows/jobs/line_cutter.h"

namespace latcrypt::workflows {

class RequestSource {
 public:
  RequestSource(File& input, Gate& gate) : input_(input), gate_(gate) {}

  // Fills the empty `lines` with at most so many, and says whether more may follow.
  bool next(RequestLines& lines, std::size_t most_lines);
  // About how many requests follow, by the size of the input. 0 for a pipe.
  [[nodiscard]] std::uint64_t guess_rest() const;

 private:
  void read();

  File& input_;
  Gate& gate_;
  SecretBytes piece_ = SecretBytes(256 << 10);  // stays in a core's own cache
  std::size_t piece_size_ = 0;
  std::optional<formats::TextDecoder> decoder_;
  SecretText decoded_;       // the piece, if the input is UTF-16
  std::string_view unread_;  // the rest of the piece, as UTF-8
  LineCutter cutter_;
  bool ended_ = false;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace latcrypt::workflows
