// Hands out pieces of one block of memory, on the host or the device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>

namespace latcrypt {

class Arena {
 public:
  static constexpr std::size_t alignment = 64;
  // What a task may lose to alignment, beyond the bytes that its scheme counts.
  static constexpr std::size_t slack = 32 * alignment;

  // The room that a piece takes.
  static constexpr std::size_t room(std::size_t bytes) {
    return (bytes + alignment - 1) / alignment * alignment;
  }

  explicit Arena(std::span<std::uint8_t> memory) : memory_(memory) {}

  template <class T>
  T* take(std::size_t count) {
    static_assert(alignof(T) <= alignment);
    const std::size_t bytes = room(count * sizeof(T));
    if (bytes > memory_.size() - used_) {
      throw std::logic_error("a task needs more scratch memory than its scheme states");
    }
    used_ += bytes;
    return reinterpret_cast<T*>(memory_.data() + (used_ - bytes));
  }

  [[nodiscard]] std::span<std::uint8_t> used() const { return memory_.first(used_); }

 private:
  std::span<std::uint8_t> memory_;
  std::size_t used_ = 0;
};

}  // namespace latcrypt
