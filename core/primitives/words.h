// Little-endian loads and stores on byte arrays.
#pragma once

#include <cstdint>
#include <cstring>

#include "core/primitives/annotations.h"

namespace latcrypt {

// On the device, `bytes` must be aligned for Word.
template <class Word>
LC_HD Word load_word(const std::uint8_t* bytes) {
#if defined(__CUDA_ARCH__)
  return *reinterpret_cast<const Word*>(bytes);
#else
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
#endif
}

// On the device, `bytes` must be aligned for Word.
template <class Word>
LC_HD void store_word(std::uint8_t* bytes, Word word) {
#if defined(__CUDA_ARCH__)
  *reinterpret_cast<Word*>(bytes) = word;
#else
  std::memcpy(bytes, &word, sizeof word);
#endif
}

LC_HD std::uint64_t load_unaligned(const std::uint8_t* bytes) {
#if defined(__CUDA_ARCH__)
  std::uint64_t word = 0;
  LC_UNROLL
  for (int i = 0; i < 8; ++i) {
    word |= std::uint64_t{bytes[i]} << (8 * i);
  }
  return word;
#else
  return load_word<std::uint64_t>(bytes);
#endif
}

// Copies a multiple of 8 bytes from anywhere to an aligned place.
LC_HD void copy_words(std::uint8_t* to, const std::uint8_t* from, int size) {
  for (int i = 0; i < size; i += 8) {
    store_word(to + i, load_unaligned(from + i));
  }
}

}  // namespace latcrypt
