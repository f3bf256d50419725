#include "core/batch/forecast.h"

#include <algorithm>
#include <ctime>

namespace latcrypt::detail {

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

void Forecast::expect(std::uint64_t items) {
  const std::lock_guard lock(mutex_);
  expected_ = items;
}

bool Forecast::begin(std::uint64_t items, unsigned cores) {
  const std::lock_guard lock(mutex_);
  cores_ = std::max(cores_.load(), cores);
  expected_ -= std::min(expected_, items);
  begun_ += items;
  horizon_ = std::max(horizon_, ahead());
  return is_worth_a_gpu();
}

bool Forecast::record(std::uint64_t items, double seconds) {
  const std::lock_guard lock(mutex_);
  done_ += items;
  spent_ += seconds;
  return is_worth_a_gpu();
}

double Forecast::ahead() const {
  return static_cast<double>(expected_) + static_cast<double>(begun_ - done_);
}

bool Forecast::is_worth_a_gpu() const {
  const double enough = worth_ * cores_;
  const auto done = static_cast<double>(done_);
  // Of a stream, little but the past is known, which is then taken as a sign of the future. Work
  // that was seen coming is no such sign: a GPU started near its end would only delay the exit.
  if (spent_ >= enough && done > 2 * horizon_) {
    return true;
  }
  // The first chunks are slow, with cold caches and fresh pages.
  constexpr double sample = 1.0 / 32;
  return spent_ >= sample * enough && ahead() * spent_ >= enough * done;
}

}  // namespace latcrypt::detail
