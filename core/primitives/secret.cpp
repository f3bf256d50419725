// Locks are by the page and do not nest, so secrets get pages of their own. Small ones share those
// of a pool, which keeps them.
#include "latcrypt/secret.h"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <new>
#include <utility>

namespace latcrypt {
namespace {

constexpr std::size_t smallest = 64;
constexpr std::size_t largest_pooled = 32 << 10;
constexpr std::size_t slab = 64 << 10;

// A pool would hide overruns from a memory checker.
#if defined(LATCRYPT_CHECKED_HEAP)
constexpr bool checked_heap = true;
#else
constexpr bool checked_heap = false;
#endif

std::size_t page_size() { return static_cast<std::size_t>(getpagesize()); }
std::size_t whole_pages(std::size_t size) { return (size + page_size() - 1) & ~(page_size() - 1); }

// Aligned here, since glibc reuses its own aligned blocks poorly. The word before the pages holds
// the address of their block.
void* allocate_pages(std::size_t size) {
  auto* block = static_cast<std::byte*>(::operator new(whole_pages(size) + page_size()));
  void* data = block + page_size() - (reinterpret_cast<std::uintptr_t>(block) & (page_size() - 1));
  static_cast<void**>(data)[-1] = block;
  madvise(data, size, MADV_DONTDUMP);
  lock_pages(data, size);
  return data;
}

void free_pages(void* data, std::size_t size) {
  munlock(data, size);
  madvise(data, size, MADV_DODUMP);
  ::operator delete(static_cast<void**>(data)[-1]);
}

// The blocks of one size. A free one holds the address of the next.
class alignas(64) Pool {
 public:
  void* take(std::size_t size) {
    const std::lock_guard lock(mutex_);
    if (free_ != nullptr) {
      return std::exchange(free_, *static_cast<void**>(free_));
    }
    if (unused_ == 0) {
      slab_ = static_cast<std::byte*>(allocate_pages(slab));
      unused_ = slab;
    }
    unused_ -= size;
    return slab_ + unused_;
  }

  void give(void* block) {
    const std::lock_guard lock(mutex_);
    *static_cast<void**>(block) = std::exchange(free_, block);
  }

  void lock() { mutex_.lock(); }
  void unlock() { mutex_.unlock(); }

 private:
  std::mutex mutex_;
  void* free_ = nullptr;
  std::byte* slab_ = nullptr;
  std::size_t unused_ = 0;
};

constinit std::array<Pool, std::countr_zero(largest_pooled / smallest) + 1> pools;

// A fork waits for the pools, or else the child could inherit a lock that no thread of its holds.
void lock_pools() { std::ranges::for_each(pools, &Pool::lock); }
void unlock_pools() { std::ranges::for_each(pools, &Pool::unlock); }
[[maybe_unused]] const int guards_forks = pthread_atfork(lock_pools, unlock_pools, unlock_pools);

std::size_t block_size(std::size_t size) { return std::bit_ceil(std::max(size, smallest)); }

Pool& pool_for(std::size_t size) {
  return pools[static_cast<std::size_t>(std::countr_zero(block_size(size) / smallest))];
}

}  // namespace

void lock_pages(const void* data, std::size_t size) {
  if (!checked_heap) {
    mlock2(data, size, MLOCK_ONFAULT);
  }
}

void* allocate_secret(std::size_t size) {
  if (checked_heap) {
    return ::operator new (size, std::align_val_t{smallest});
  }
  return size > largest_pooled ? allocate_pages(size) : pool_for(size).take(block_size(size));
}

void free_secret(void* data, std::size_t size) noexcept {
  wipe(data, size);
  if (checked_heap) {
    ::operator delete (data, std::align_val_t{smallest});
  } else if (size > largest_pooled) {
    free_pages(data, size);
  } else {
    pool_for(size).give(data);
  }
}

}  // namespace latcrypt
