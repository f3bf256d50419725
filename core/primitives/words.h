// Operations on machine words, and their little-endian loads and stores on byte arrays.
#pragma once

#include <bit>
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

// Fewer than 8 bytes.
LC_HD std::uint64_t load_partial(const std::uint8_t* bytes, int size) {
  std::uint64_t word = 0;
  for (int i = 0; i < size; ++i) {
    word |= std::uint64_t{bytes[i]} << (8 * i);
  }
  return word;
}

LC_HD constexpr int whole_words(int bytes) { return (bytes + 7) / 8 * 8; }

// Copies a multiple of 8 bytes from anywhere to an aligned place.
LC_HD void copy_words(std::uint8_t* to, const std::uint8_t* from, int size) {
  for (int i = 0; i < size; i += 8) {
    store_word(to + i, load_unaligned(from + i));
  }
}

// Appends runs of bits to an aligned array, least significant first. It stores whole words only,
// since a GPU thread's stores are not coalesced.
struct WordWriter {
  std::uint8_t* to;
  int bits;
  std::uint64_t pending;

  // `run` has no bits past `size`, which is at most 64.
  LC_HD void append(std::uint64_t run, int size) {
    const int filled = bits % 64;
    pending |= run << filled;
    if (filled + size >= 64) {
      store_word(to + bits / 64 * 8, pending);
      pending = run >> 1 >> (63 - filled);
    }
    bits += size;
  }
};

// For a word that is not 0.
LC_HD int leading_zeros(std::uint64_t word) {
#if defined(__CUDA_ARCH__)
  return __clzll(static_cast<long long>(word));
#else
  return std::countl_zero(word);
#endif
}

// For a word that is not 0.
LC_HD int trailing_zeros(std::uint64_t word) {
#if defined(__CUDA_ARCH__)
  return __ffsll(static_cast<long long>(word)) - 1;
#else
  return std::countr_zero(word);
#endif
}

LC_HD std::uint64_t swap_bytes(std::uint64_t word) {
#if defined(__CUDA_ARCH__)
  return std::uint64_t{__byte_perm(static_cast<unsigned>(word), 0, 0x123)} << 32 |
         __byte_perm(static_cast<unsigned>(word >> 32), 0, 0x123);
#else
  return __builtin_bswap64(word);
#endif
}

LC_HD std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
#if defined(__CUDA_ARCH__)
  return __umul64hi(a, b);
#else
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(a) * b >> 64);
#endif
}

}  // namespace latcrypt
