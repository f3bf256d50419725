// A progress bar on standard error, for work that turns out to be long.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <thread>

#include "latcrypt/runner.h"

namespace latcrypt::cli {

class ProgressBar {
 public:
  explicit ProgressBar(std::string noun) : noun_(std::move(noun)) {}

  // Shows nothing unless standard error is a terminal. `measure` finds the total on a thread of its
  // own, and only once the bar has appeared.
  void start(Observer::Measure measure);

  void add_items(std::uint64_t count) { items_.fetch_add(count, std::memory_order_relaxed); }
  void add_bytes(std::uint64_t count) { bytes_.fetch_add(count, std::memory_order_relaxed); }
  // Erases the bar for as long as the lock is held.
  [[nodiscard]] std::unique_lock<std::mutex> pause();
  // Erases the bar, until the next start.
  void stop() { painter_ = {}; }

 private:
  void paint(const std::stop_token& stop);
  [[nodiscard]] std::string line(Amount total, double seconds) const;

  std::string noun_;
  Observer::Measure measure_;
  std::atomic<std::uint64_t> items_ = 0;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::mutex screen_;
  std::jthread painter_;
};

}  // namespace latcrypt::cli
