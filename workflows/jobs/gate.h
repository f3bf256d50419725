// Decides, without a timer, when the reader of the job stream reads on and when it hands a chunk
// to the workers. An idle engine gets whatever has come, and behind a busy one the chunk grows.
#pragma once

#include <atomic>
#include <cstdint>

#include "workflows/io/file.h"

namespace latcrypt::workflows {

class Gate {
 public:
  enum class Filling : std::uint8_t { empty, partial, complete };
  enum class Step : std::uint8_t { read, hand_over, stop };

  // At most `most_chunks` are in flight: handed over, and not yet written.
  Gate(const File& input, const File& output, unsigned most_chunks);

  // For the one thread that reads. Throws if the output closes meanwhile.
  Step wait(Filling chunk);

  // Any thread may call these three.
  void widen(unsigned most_chunks) { most_chunks_ = most_chunks; }
  void chunk_written();
  void stop();

 private:
  void wake() const;
  void check_closed_output() const;

  const File& input_;
  const File& output_;
  File wakeup_;
  std::atomic<unsigned> most_chunks_;
  std::atomic<unsigned> in_flight_ = 0;
  std::atomic<bool> stopped_ = false;
};

}  // namespace latcrypt::workflows
