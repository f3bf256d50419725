// From decided jobs to their reply lines, and those to the output.
#pragma once

#include "workflows/io/file.h"
#include "workflows/jobs/job.h"

namespace latcrypt::workflows {

// Those of one chunk, in wiped memory.
class ReplyLines {
 public:
  static constexpr std::size_t usual_bytes = 4 << 20;
  static constexpr std::size_t bytes_for_gpu = 16 << 20;

  // Gives the room that it set aside, which is at least their length.
  std::size_t format(std::span<const Job> jobs, std::uint64_t first_index,
                     const WordsFor& words_for);
  void clear();
  void shrink() { text_.shrink_to_fit(); }

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] bool give_secret() const { return give_secret_; }

 private:
  SecretText text_;
  bool give_secret_ = false;
  bool give_reason_ = false;  // which may quote a request
};

// Closes its file to other users before the first secret goes there.
class ReplySink {
 public:
  explicit ReplySink(File& output) : output_(output) {}

  void write(std::string_view lines, bool give_secret);

 private:
  File& output_;
  bool is_private_ = false;
};

}  // namespace latcrypt::workflows
