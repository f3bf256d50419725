// Containers whose memory is locked, left out of core dumps, and wiped before it is freed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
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

// Keeps the pages out of swap, as far as the system allows.
void lock_pages(const void* data, std::size_t size);

// Aligned for any vector load.
void* allocate_secret(std::size_t size);
void free_secret(void* data, std::size_t size) noexcept;

template <class T>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <class U>
  explicit WipingAllocator(const WipingAllocator<U>& /*other*/) {}

  T* allocate(std::size_t n) { return static_cast<T*>(allocate_secret(n * sizeof(T))); }
  void deallocate(T* data, std::size_t n) { free_secret(data, n * sizeof(T)); }
  bool operator==(const WipingAllocator&) const = default;
};

using SecretBytes = std::vector<std::uint8_t, WipingAllocator<std::uint8_t>>;

// Short strings live inside the object, which is not wiped: keep a passphrase in SecretBytes.
using SecretText = std::basic_string<char, std::char_traits<char>, WipingAllocator<char>>;

}  // namespace latcrypt
