// A GPU in host memory. Its streams do nothing until they are waited for, and then take their time,
// so chunks finish out of order. It refuses copies that a real one would get wrong, and can fail.
// As with CUDA, a forked child cannot open it, and crashes if it uses or frees what it inherited.
#pragma once

#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/batch/dispatcher.h"
#include "tests/sim/warp.h"

namespace latcrypt::sim {

// It must outlive the dispatchers that use it.
class FakeGpu {
 public:
  static constexpr std::uint32_t chunk = 40;

  // With an order, tasks run on the simulated warp, and otherwise as on the CPU.
  explicit FakeGpu(std::optional<Order> order = std::nullopt) : order_(order) {}

  // For a dispatcher that starts this GPU for any work at all.
  detail::Tuning tuning();

  // Queues stages that are no scheme's on one of its streams. `used` must be device memory.
  static void launch(Stream& stream, const Arena& arena, std::vector<ByteView> used,
                     std::function<void(Exec&)> stages);

  // Every call counts, from 0. Call `number` fails, and with `for_good` so do all later ones.
  void fail_at(std::size_t number, bool for_good);
  void limit_pinned_blocks(std::size_t bytes) { largest_pinned_ = bytes; }
  [[nodiscard]] std::size_t calls() const { return calls_; }
  [[nodiscard]] std::size_t tasks() const { return tasks_; }
  [[nodiscard]] std::size_t pinned_bytes() const;
  // Whether these bytes are anywhere in device or pinned memory.
  [[nodiscard]] bool holds(ByteView bytes) const;

 private:
  class Card;
  class Queue;

  struct Allocation {
    std::size_t size;
    bool pinned;
  };

  void require_its_process() const;
  void count_call();
  std::shared_ptr<std::uint8_t> allocate(std::size_t bytes, bool pinned);
  [[nodiscard]] bool owns(const void* data, std::size_t bytes, bool pinned) const;

  std::optional<Order> order_;
  std::atomic<std::size_t> calls_{0};
  std::atomic<std::size_t> tasks_{0};
  std::size_t first_failure_ = SIZE_MAX;
  std::size_t last_failure_ = SIZE_MAX;
  std::size_t largest_pinned_ = SIZE_MAX;
  pid_t process_ = getpid();
  mutable std::mutex mutex_;
  std::map<const std::uint8_t*, Allocation> blocks_;
};

}  // namespace latcrypt::sim
