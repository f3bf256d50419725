// A portion for the GPU is larger than a core's cache, so each loop over it asks for what is next.
#pragma once

#include <algorithm>
#include <cstddef>

namespace latcrypt::workflows::certs {

// Past the first kilobyte or two, a certificate has only a key and a signature, which are copied.
inline void prefetch(const void* data, std::size_t size) {
  constexpr std::size_t line = 64;
  for (std::size_t at = 0; at < std::min(size, 24 * line); at += line) {
    __builtin_prefetch(static_cast<const char*>(data) + at, 0, 2);
  }
}

}  // namespace latcrypt::workflows::certs
