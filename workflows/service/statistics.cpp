#include "workflows/service/statistics.h"

#include <bit>

namespace latcrypt::workflows {

void Statistics::Histogram::add(std::uint64_t value, std::uint64_t times) {
  const std::uint64_t step = std::max<std::uint64_t>(std::bit_floor(value) / 8, 1);
  times_[(value + step - 1) / step * step] += times;
  count_ += times;
  largest_ = std::max(largest_, value);
}

std::uint64_t Statistics::Histogram::percentile(std::uint64_t percent) const {
  std::uint64_t below = 0;
  for (const auto& [value, times] : times_) {
    below += times;
    if (100 * below >= percent * count_) {
      return std::min(value, largest_);
    }
  }
  return 0;
}

formats::JsonLine Statistics::Histogram::json() const {
  return formats::JsonLine()
      .integer("median", percentile(50))
      .integer("p99", percentile(99))
      .integer("max", largest_);
}

void Statistics::add_batch(std::size_t size) {
  const std::lock_guard lock(mutex_);
  batches_.add(size, 1);
}

void Statistics::add_replies(std::span<const Job> jobs, Clock::time_point arrival) {
  const auto taken = std::chrono::ceil<std::chrono::microseconds>(Clock::now() - arrival);
  const std::lock_guard lock(mutex_);
  microseconds_.add(static_cast<std::uint64_t>(taken.count()), jobs.size());
  for (const Job& job : jobs) {
    replies_.add(job.outcome);
    if (job.outcome != Outcome::error) {
      ++done_[job.request.op];
    }
  }
}

std::string Statistics::json(const Engine& engine) {
  const std::lock_guard lock(mutex_);
  formats::JsonLine operations;
  for (const auto& [op, count] : done_) {
    operations.integer(name_of(op), count);
  }
  return formats::JsonLine()
      .number("seconds", std::chrono::duration<double>(Clock::now() - start_).count())
      .integer("clients", clients)
      .integer("refused_clients", refused_clients)
      .integer("requests", replies_.total())
      .integer("invalid", replies_.invalid)
      .integer("errors", replies_.errors)
      .object("operations", operations)
      .integer("batches", batches_.count())
      .object("batch_size", batches_.json())
      .object("latency_us", microseconds_.json())
      .string("devices", engine.devices_used())
      .text();
}

}  // namespace latcrypt::workflows
