#include "workflows/pipeline/pipeline.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace latcrypt::workflows {
namespace {

// No thread belongs to a stage: each fills a chunk, works on it, and drains what is then ready.
class Pipeline {
 public:
  Pipeline(unsigned threads, Observer& observer, const MakeChunk& make_chunk)
      : make_chunk_(make_chunk),
        observer_(observer),
        threads_(threads),
        window_(threads + threads / 2 + 1) {}

  void run() {
    worker();
    {
      const std::lock_guard source(source_mutex_);
      exhausted_ = true;  // so no helper starts another
    }
    for (std::thread& helper : helpers_) {
      helper.join();
    }
    if (error_) {
      std::rethrow_exception(error_);
    }
  }

 private:
  void worker() {
    try {
      std::uint64_t ticket = 0;
      while (std::unique_ptr<Chunk> chunk = take(ticket)) {
        chunk->work();
        deliver(ticket, std::move(chunk));
      }
    } catch (...) {
      const std::lock_guard lock(mutex_);
      error_ = error_ ? error_ : std::current_exception();
      room_.notify_all();
    }
  }

  std::unique_ptr<Chunk> take(std::uint64_t& ticket) {
    const std::lock_guard source(source_mutex_);
    std::unique_ptr<Chunk> chunk;
    {
      std::unique_lock lock(mutex_);
      room_.wait(lock, [this] { return exhausted_ || error_ || filled_ - drained_ < window_; });
      if (exhausted_ || error_) {
        return nullptr;
      }
      ticket = filled_++;
      if (!idle_.empty()) {
        chunk = std::move(idle_.back());
        idle_.pop_back();
      }
    }
    if (!chunk) {
      chunk = make_chunk_();
    }
    exhausted_ = true;  // and it stays so if the source throws
    exhausted_ = !chunk->fill();
    if (!exhausted_ && helpers_.size() + 1 < threads_) {
      try {
        helpers_.emplace_back([this] { worker(); });
      } catch (const std::system_error&) {
        threads_ = 1;  // the system has no more to give: go on with those that we have
        observer_.notice({cause::fewer_threads});
      }
    }
    return chunk;
  }

  void deliver(std::uint64_t ticket, std::unique_ptr<Chunk> chunk) {
    std::unique_lock lock(mutex_);
    ready_.emplace(ticket, std::move(chunk));
    // Only one thread can find the next ticket, which leaves the map before the lock is released.
    while (auto next = ready_.extract(drained_)) {
      lock.unlock();
      next.mapped()->drain();
      lock.lock();
      idle_.push_back(std::move(next.mapped()));
      ++drained_;
      room_.notify_all();
    }
  }

  const MakeChunk& make_chunk_;
  Observer& observer_;

  std::mutex source_mutex_;  // guards the next three, and is taken before mutex_
  unsigned threads_;
  bool exhausted_ = false;
  std::vector<std::thread> helpers_;

  std::mutex mutex_;
  std::condition_variable room_;
  std::uint64_t window_;
  std::uint64_t filled_ = 0;
  std::uint64_t drained_ = 0;
  std::map<std::uint64_t, std::unique_ptr<Chunk>> ready_;
  std::vector<std::unique_ptr<Chunk>> idle_;
  std::exception_ptr error_;
};

}  // namespace

void run_pipeline(unsigned threads, Observer& observer, const MakeChunk& make_chunk) {
  Pipeline(threads, observer, make_chunk).run();
}

// Up to eight files are hashed at once in SIMD lanes, so even large ones go together if there are
// more of them than threads.
ChunkCutter::ChunkCutter(std::uint64_t items_left, unsigned threads)
    : least_(std::clamp<std::uint64_t>(items_left / threads, 1, 8)),
      most_(std::clamp(items_left / (2 * threads - 1), least_, most_items)),
      stride_(most_ >= most_items / 4 ? 16 : 1) {}

}  // namespace latcrypt::workflows
