// Containers that wipe their memory before they free it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <string>
#include <vector>

namespace latcrypt {

// Zeroes memory in a way that the compiler may not remove.
inline void wipe(void* data, std::size_t size) {
  if (size != 0) {
    std::memset(data, 0, size);
    asm volatile("" : : "r"(data) : "memory");
  }
}

template <class T>
struct WipingAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};  // enough for any vector load

  WipingAllocator() = default;
  template <class U>
  explicit WipingAllocator(const WipingAllocator<U>& /*other*/) {}

  T* allocate(std::size_t n) { return static_cast<T*>(::operator new(n * sizeof(T), alignment)); }
  void deallocate(T* data, std::size_t n) {
    wipe(data, n * sizeof(T));
    ::operator delete(data, alignment);
  }
  bool operator==(const WipingAllocator&) const = default;
};

using SecretBytes = std::vector<std::uint8_t, WipingAllocator<std::uint8_t>>;

// Short strings live inside the object, which is not wiped: keep a passphrase in SecretBytes.
using SecretText = std::basic_string<char, std::char_traits<char>, WipingAllocator<char>>;

}  // namespace latcrypt
