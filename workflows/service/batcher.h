// One queue for the jobs of all clients. An idle engine gets whatever has come, and behind a busy
// one the batch grows, so no job waits for others to join it.
#pragma once

#include <condition_variable>
#include <list>
#include <thread>

#include "workflows/jobs/answering.h"
#include "workflows/service/statistics.h"

namespace latcrypt::workflows {

class Batcher {
 public:
  // The buffers that the results of some jobs point into.
  using Outputs = std::vector<std::shared_ptr<const JobOutputs>>;
  // Both are called on a thread of the batcher.
  using OnDone = std::function<void(Outputs)>;
  using OnDeviceError = std::function<void(std::exception_ptr)>;

  Batcher(Answering& answering, Statistics& statistics, unsigned threads,
          OnDeviceError on_device_error);

  // Decides those that are undecided. If none is, it calls `on_done` itself.
  void submit(std::span<Job> jobs, OnDone on_done);

 private:
  // Only such jobs can share a call of the engine. Apart, a slow kind does not hold up a fast one.
  using Kind = std::pair<formats::JobOp, const Algorithm*>;

  struct Order {
    OnDone on_done;
    std::size_t shares_left;
    Outputs outputs{};
  };
  struct Share {
    std::shared_ptr<Order> order;
    std::vector<Job*> jobs;
    std::uint64_t turn;
  };
  struct Lane {
    std::list<Share> shares;
    std::size_t jobs = 0;
    unsigned running = 0;
  };

  void add_worker();
  void call_worker();
  Lane* next_lane();
  void work(const std::stop_token& stop);
  std::shared_ptr<const JobOutputs> run(const std::list<Share>& shares);

  Answering& answering_;
  Statistics& statistics_;
  unsigned threads_;
  OnDeviceError on_device_error_;
  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::map<Kind, Lane> lanes_;
  std::uint64_t turns_ = 0;
  std::size_t busy_ = 0;
  std::vector<std::jthread> workers_;
};

}  // namespace latcrypt::workflows
