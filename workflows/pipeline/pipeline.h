// A serial source, parallel workers and an in-order sink, with a bounded number of chunks between.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <type_traits>

#include "latcrypt/runner.h"

namespace latcrypt::workflows {

// A piece of the work. It is used again and again, so its buffers are allocated once.
class Chunk {
 public:
  virtual ~Chunk() = default;

  // Takes the next items, perhaps none, and says whether more may follow. One chunk at a time.
  virtual bool fill() = 0;
  // Many chunks at a time.
  virtual void work() = 0;
  // One chunk at a time, in the order in which they were filled.
  virtual void drain() = 0;
};

using MakeChunk = std::function<std::unique_ptr<Chunk>()>;

// The caller is the first of up to `threads` workers; the others start only if there is work for
// them, and the observer hears if the system refuses one. The first exception ends the run and is
// thrown again here.
void run_pipeline(unsigned threads, Observer& observer, const MakeChunk& make_chunk);
inline void run_pipeline(Runner& runner, const MakeChunk& make_chunk) {
  run_pipeline(runner.threads(), runner.observer(), make_chunk);
}

// A pipeline for items that are slow enough to go one at a time: drain(work(i)) for each i.
template <class Work, class Drain>
void run_in_order(unsigned threads, Observer& observer, std::size_t count, const Work& work,
                  const Drain& drain) {
  struct Shared {
    const Work& work;
    const Drain& drain;
    std::size_t count;
    std::size_t next = 0;
  };
  class Single : public Chunk {
   public:
    explicit Single(Shared& shared) : shared_(shared) {}

    bool fill() override {
      item_ = shared_.next++;
      return shared_.next < shared_.count;
    }
    void work() override { result_ = shared_.work(item_); }
    void drain() override { shared_.drain(result_); }

   private:
    Shared& shared_;
    std::size_t item_ = 0;
    std::invoke_result_t<Work, std::size_t> result_{};
  };
  Shared shared{work, drain, count};
  if (count != 0) {
    run_pipeline(threads, observer, [&] { return std::make_unique<Single>(shared); });
  }
}

// Decides where a chunk of files ends. Chunks are large for the engine's sake, but shrink as the
// work runs out and end early on large files, so that every core stays busy to the end.
class ChunkCutter {
 public:
  static constexpr std::uint64_t most_items = 1024;

  ChunkCutter(std::uint64_t items_left, unsigned threads);

  [[nodiscard]] bool full() const {
    return items_ >= most_ || (items_ >= least_ && bytes_ >= most_bytes);
  }
  // Asking for a size costs a system call in the serial source, so a long run only samples.
  template <class SizeOf>
  void add(const SizeOf& size_of_item) {
    if (items_++ % stride_ == 0 && least_ < most_) {
      bytes_ += size_of_item() * stride_;
    }
  }

 private:
  static constexpr std::uint64_t most_bytes = 16 << 20;

  std::uint64_t least_;
  std::uint64_t most_;
  std::uint64_t stride_;
  std::uint64_t items_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace latcrypt::workflows
