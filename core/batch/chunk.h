// Cuts a task of bounded size out of a request.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/batch/request.h"
#include "latcrypt/secret.h"

namespace latcrypt::detail {

struct ChunkLimits {
  std::size_t prepared_keys;    // if the items use more of a table, the task expands them itself
  std::size_t longest_message;  // if one is longer, all reach the task as digests
};

class ChunkTask {
 public:
  ChunkTask(const Request& request, std::size_t first, std::uint32_t count, ChunkLimits limits);
  ChunkTask(const ChunkTask&) = delete;
  ChunkTask& operator=(const ChunkTask&) = delete;

  // Its pointers are the host's.
  [[nodiscard]] const Task& task() const { return task_; }

 private:
  // A column that the chunk has put together itself.
  class Gathered {
   public:
    void add(ByteView row);
    [[nodiscard]] Column column() const { return {bytes_.data(), offsets_.data(), 0, 0}; }

   private:
    SecretBytes bytes_;
    std::vector<std::uint64_t> offsets_;
  };

  void choose_keys(std::size_t most_prepared);
  void drop_oversized(Column& column, std::size_t longest, Gathered& replacement) const;
  void digest_messages();
  [[nodiscard]] std::vector<std::uint8_t> binding_of(std::uint32_t item) const;

  const Request& request_;
  Task task_;
  std::vector<const KeyData*> keys_;  // those of the table that these items use
  std::vector<std::uint32_t> key_index_;
  std::vector<const std::uint8_t*> prepared_keys_;
  Gathered encoded_keys_;
  Gathered signatures_;
  Gathered ciphertexts_;
  std::vector<std::uint8_t> digests_;
};

// Zeroes the rows of output of every item in the range that is not ok.
void clear_failed_outputs(const Request& request, std::size_t first, std::size_t count);

}  // namespace latcrypt::detail
