// What {"op":"stats"} gives. Any thread may use it.
#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>

#include "formats/encoding/json.h"
#include "workflows/jobs/job.h"

namespace latcrypt::workflows {

class Statistics {
 public:
  using Clock = std::chrono::steady_clock;

  void add_batch(std::size_t size);
  void add_replies(std::span<const Job> jobs, Clock::time_point arrival);
  [[nodiscard]] std::string json(const Engine& engine);

  std::atomic<std::size_t> clients = 0;
  std::atomic<std::uint64_t> refused_clients = 0;

 private:
  // Values are rounded up to their four highest bits, so it has at most 512 of them.
  class Histogram {
   public:
    void add(std::uint64_t value, std::uint64_t times);
    [[nodiscard]] std::uint64_t count() const { return count_; }
    [[nodiscard]] formats::JsonLine json() const;

   private:
    [[nodiscard]] std::uint64_t percentile(std::uint64_t percent) const;

    std::map<std::uint64_t, std::uint64_t> times_;
    std::uint64_t count_ = 0;
    std::uint64_t largest_ = 0;
  };

  Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  Tally replies_;
  std::map<formats::JobOp, std::uint64_t> done_;
  Histogram batches_;
  Histogram microseconds_;
};

}  // namespace latcrypt::workflows
