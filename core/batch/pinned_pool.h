// Pinned memory that serves again and again, since pinning is slower than copying.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "core/batch/gpu.h"

namespace latcrypt::detail {

// Any thread may call it. What it lends may outlive it.
class PinnedPool {
 public:
  static constexpr std::size_t most_idle_bytes = 512 << 20;

  std::shared_ptr<std::uint8_t> borrow(Gpu& gpu, std::size_t size);

 private:
  using Blocks = std::multimap<std::size_t, std::shared_ptr<std::uint8_t>>;

  struct Shelf {
    std::mutex mutex;
    Blocks idle;  // by size
    std::size_t idle_bytes = 0;
  };
  struct Loan;

  std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

}  // namespace latcrypt::detail
