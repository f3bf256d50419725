// The inner loops of absorbing long messages, over any word type of keccak::permute.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "core/primitives/keccak.h"
#include "core/primitives/words.h"
#include "latcrypt/cpu.h"

namespace latcrypt::keccak {

constexpr int most_lanes = 8;

// A back end's loops. Each step permutes, and then adds a block of `rate` words.
struct StreamLoops {
  int lanes;
  void (*steps)(std::uint64_t* state, const std::uint8_t* blocks, std::size_t count, int rate);
  // One step on interleaved states, with a block for each.
  void (*step_lanes)(std::uint64_t* states, const std::uint8_t* const* blocks, int rate);
};

// Null for a target that this build lacks.
const StreamLoops* stream_loops(CpuTarget target);

// Word may be a vector, of which only the first element counts.
template <class Word>
LC_HD void steps(std::uint64_t* state, const std::uint8_t* blocks, std::size_t count, int rate) {
  Word words[state_words];
  LC_UNROLL
  for (int i = 0; i < state_words; ++i) {
    words[i] = Word{state[i]};
  }
  for (; count != 0; --count, blocks += 8 * rate) {
    permute(words);
    LC_UNROLL
    for (int i = 0; i < shake128_rate; ++i) {
      if (i < rate) {
        words[i] ^= Word{load_word<std::uint64_t>(blocks + 8 * i)};
      }
    }
  }
  LC_UNROLL
  for (int i = 0; i < state_words; ++i) {
    std::memcpy(state + i, words + i, sizeof *state);
  }
}

}  // namespace latcrypt::keccak
