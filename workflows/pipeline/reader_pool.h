// Threads that do nothing but open, read and compute.
//
// Threads that open a million files spend most of their time on the kernel's one table of
// descriptors, so each of these has a table of its own. It holds the standard streams and `kept`. A
// task may use only those and the files that it opens itself, and so must not call an observer or
// any other code of the program's.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>
#include <vector>

#include "workflows/pipeline/pipeline.h"

namespace latcrypt::workflows {

class ReaderPool {
 public:
  // Waits for its task when it goes, so that nothing goes before it which the task uses.
  class Pending {
   public:
    explicit Pending(std::future<void> done) : done_(std::move(done)) {}
    Pending(Pending&&) = default;
    Pending& operator=(Pending&&) = delete;
    ~Pending() {
      if (done_.valid()) {
        done_.wait();
      }
    }

    // Calls `meanwhile` now and then, and throws what the task threw.
    void wait(const std::function<void()>& meanwhile = {});

   private:
    std::future<void> done_;
  };

  ReaderPool(Runner& runner, int kept);
  ~ReaderPool();

  // From any thread. With one thread, or if the system gives no other, it runs at once.
  [[nodiscard]] Pending submit(std::function<void()> task);
  // The chunks are filled and drained by the thread that made the pool, and may call this again.
  void run(const MakeChunk& make_chunk);

  [[nodiscard]] unsigned threads() const { return threads_; }
  [[nodiscard]] bool is_owner() const { return std::this_thread::get_id() == owner_; }

 private:
  void start_reader();
  void serve();

  Observer& observer_;
  unsigned threads_;
  int kept_;
  std::thread::id owner_ = std::this_thread::get_id();

  std::mutex mutex_;  // guards the rest
  std::condition_variable wanted_;
  std::deque<std::packaged_task<void()>> tasks_;
  std::vector<std::thread> readers_;
  std::size_t idle_ = 0;
  bool refused_ = false;  // a thread, by the system
  bool ending_ = false;
};

}  // namespace latcrypt::workflows
