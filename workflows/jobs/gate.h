// Decides, without a timer, when the reader of the job stream reads on and when it hands a block
// to the workers. An idle engine gets whatever has come, and behind a busy one the block grows.
#pragma once

#include <atomic>
#include <cstdint>

#include "workflows/io/file.h"

namespace latcrypt::workflows {

class Gate {
 public:
  enum class Block : std::uint8_t { empty, partial, complete };
  enum class Step : std::uint8_t { read, hand_over, stop };

  // At most `most_blocks` are in flight: handed over, and not yet written.
  Gate(const File& input, unsigned most_blocks);

  // For the one thread that reads. Throws if standard output closes meanwhile.
  Step wait(Block block);

  // Any thread may call these two.
  void block_written();
  void stop();

 private:
  void wake() const;
  void check_closed_output() const;

  const File& input_;
  File wakeup_;
  unsigned most_blocks_;
  std::atomic<unsigned> in_flight_ = 0;
  std::atomic<bool> stopped_ = false;
};

}  // namespace latcrypt::workflows
