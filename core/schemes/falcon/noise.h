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

// Word is std::uint32_t, or a vector of up to a buffer's eight.
template <class Word>
constexpr std::uint32_t blocks_in = sizeof(Word) / 4;

// Makes blocks_in<Word> blocks from number `first`. A buffer's blocks are interleaved word by word.
template <class Word, class P>
LC_HD void make_noise(Noise<P>& noise, std::uint32_t first) {
  const auto key_word = [&](int i) { return load_word<std::uint32_t>(noise.key + 4 * i); };
  Word state[chacha::state_words] = {};
  LC_UNROLL
  for (int i = 0; i < chacha::state_words; ++i) {
    state[i] = Word{} + (i < 4 ? chacha::constant(i) : key_word(i - 4));
  }
  std::uint32_t counters[2][blocks_in<Word>];
  LC_UNROLL  // or else the compiler counts the blocks by a secret
      for (std::uint32_t i = 0; i < blocks_in<Word>; ++i) {
    const std::uint64_t counter = load_word<std::uint64_t>(noise.key + 48) + first + i;
    counters[0][i] = static_cast<std::uint32_t>(counter);
    counters[1][i] = static_cast<std::uint32_t>(counter >> 32);
  }
  Word halves[2];
  std::memcpy(halves, counters, sizeof halves);
  state[14] ^= halves[0];
  state[15] ^= halves[1];
  Word out[chacha::state_words];
  chacha::block(out, state);
  std::uint8_t* to = noise.bytes + first / buffer_blocks * buffer_size + first % buffer_blocks * 4;
  LC_UNROLL
  for (int i = 0; i < chacha::state_words; ++i) {
    store_word(to + 4 * buffer_blocks * i, out[i]);
  }
}

}  // namespace latcrypt::falcon
