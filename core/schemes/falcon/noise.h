// The random bytes of one signing attempt, made ahead so that no sampler has to stop for more.
// docs/falcon.md gives the layout, which the known answers fix.
#pragma once

#include <cstdint>

#include "core/primitives/chacha.h"
#include "core/primitives/words.h"

namespace latcrypt::falcon {

constexpr int noise_key_size = 56;
constexpr int buffer_blocks = 8;
constexpr int buffer_size = 64 * buffer_blocks;

template <class P>
struct alignas(32) Noise {
  // About seven standard deviations more than the 2n samples of a signature take. An attempt that
  // runs out fails, which says nothing about its samples.
  static constexpr int buffers = P::n * 5 / 64 + 4;
  static constexpr int size = buffers * buffer_size;

  std::uint8_t bytes[size];
  std::uint8_t key[noise_key_size];  // a read of the last bytes may run into this, without effect
};

// A GPU thread makes one block, and a CPU thread a buffer's eight at once.
#if defined(__CUDACC__)
using NoiseWord = std::uint32_t;
#else
using NoiseWord [[gnu::vector_size(4 * buffer_blocks)]] = std::uint32_t;
#endif
constexpr int blocks_at_once = sizeof(NoiseWord) / 4;

// Makes blocks_at_once blocks from number `first`. A buffer's blocks are interleaved word by word.
template <class P>
LC_HD void make_noise(Noise<P>& noise, std::uint32_t first) {
  const auto key_word = [&](int i) { return load_word<std::uint32_t>(noise.key + 4 * i); };
  NoiseWord state[chacha::state_words] = {};
  LC_UNROLL
  for (int i = 0; i < chacha::state_words; ++i) {
    state[i] = NoiseWord{} + (i < 4 ? chacha::constant(i) : key_word(i - 4));
  }
  std::uint32_t counters[2][blocks_at_once];
  for (std::uint32_t i = 0; i < blocks_at_once; ++i) {
    const std::uint64_t counter = load_word<std::uint64_t>(noise.key + 48) + first + i;
    counters[0][i] = static_cast<std::uint32_t>(counter);
    counters[1][i] = static_cast<std::uint32_t>(counter >> 32);
  }
  NoiseWord halves[2];
  std::memcpy(halves, counters, sizeof halves);
  state[14] ^= halves[0];
  state[15] ^= halves[1];
  NoiseWord out[chacha::state_words];
  chacha::block(out, state);
  std::uint8_t* to = noise.bytes + first / buffer_blocks * buffer_size + first % buffer_blocks * 4;
  LC_UNROLL
  for (int i = 0; i < chacha::state_words; ++i) {
    store_word(to + 4 * buffer_blocks * i, out[i]);
  }
}

}  // namespace latcrypt::falcon
