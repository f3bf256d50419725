// Tells Device::automatic when the work is worth starting a GPU for. It goes by the time that this
// machine's cores are seen to take, so it needs no table of speeds.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

namespace latcrypt::detail {

// The CPU time of the calling thread.
double thread_seconds();

// Any thread may call it.
class Forecast {
 public:
  // A GPU must save the cores this long to pay for itself.
  explicit Forecast(double seconds_worth_a_gpu) : worth_(seconds_worth_a_gpu) {}

  // Requests that have not begun add up to about this many items.
  void expect(std::uint64_t items);
  // These two say whether to start the GPU. `cores` is how many the work is spread over.
  bool begin(std::uint64_t items, unsigned cores);
  bool record(std::uint64_t items, double seconds);
  [[nodiscard]] unsigned cores() const { return cores_; }

 private:
  [[nodiscard]] double ahead() const;
  [[nodiscard]] bool is_worth_a_gpu() const;

  double worth_;
  std::mutex mutex_;
  std::atomic<unsigned> cores_{1};
  std::uint64_t expected_ = 0;
  std::uint64_t begun_ = 0;
  std::uint64_t done_ = 0;
  double horizon_ = 0;  // the most items that were ever known to be ahead
  double spent_ = 0;
};

}  // namespace latcrypt::detail
