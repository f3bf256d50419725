#include "core/batch/pinned_pool.h"

#include "core/batch/fork.h"

namespace latcrypt::detail {

struct PinnedPool::Loan {
  std::shared_ptr<Shelf> shelf;
  Blocks::node_type block;
  unsigned generation = process_generation();

  void give_back() {
    const std::lock_guard lock(shelf->mutex);
    if (shelf->idle_bytes + block.key() <= most_idle_bytes) {
      shelf->idle_bytes += block.key();
      shelf->idle.insert(std::move(block));
    }
  }
};

std::shared_ptr<std::uint8_t> PinnedPool::borrow(Gpu& gpu, std::size_t size) {
  auto loan = std::make_unique<Loan>(Loan{shelf_, {}});
  {
    const std::lock_guard lock(shelf_->mutex);
    if (const auto fit = shelf_->idle.lower_bound(size);
        fit != shelf_->idle.end() && fit->first <= 4 * size) {
      shelf_->idle_bytes -= fit->first;
      loan->block = shelf_->idle.extract(fit);
    }
  }
  if (!loan->block) {
    size += size / 8;  // the next column is likely to be about as large
    Blocks fresh{{size, gpu.allocate_pinned(size)}};
    loan->block = fresh.extract(size);
  }
  std::uint8_t* data = loan->block.mapped().get();
  // A forked child may find the lock held for good, and must not call its parent's driver.
  return {data, [held = loan.release()](std::uint8_t* /*data*/) {
            if (held->generation == process_generation()) {
              std::unique_ptr<Loan>(held)->give_back();
            }
          }};
}

}  // namespace latcrypt::detail
