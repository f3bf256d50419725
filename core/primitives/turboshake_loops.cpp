#include "core/primitives/turboshake_loops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/primitives/turboshake_loops.cpp"
#include <hwy/foreach_target.h>

#include "core/primitives/keccak-inl.h"
#include "core/primitives/turboshake.h"
#include "core/primitives/words.h"

#ifndef LATCRYPT_TURBOSHAKE_ONCE
#define LATCRYPT_TURBOSHAKE_ONCE
namespace latcrypt::turboshake {

template <class Word>
LC_HD void permute(Word (&state)[keccak::state_words]) {
  LC_ROLLED
  for (int i = keccak::rounds - 12; i < keccak::rounds; i += 2) {
    Word between[keccak::state_words];
    keccak::round(between, state, keccak::round_constants.of[i]);
    keccak::round(state, between, keccak::round_constants.of[i + 1]);
  }
}

// Word may be a vector, of which only the first element counts.
template <class Word>
LC_HD void absorb_blocks(std::uint64_t* state, const std::uint8_t* block, std::size_t count) {
  Word words[keccak::state_words];
  LC_UNROLL
  for (int i = 0; i < keccak::state_words; ++i) {
    words[i] = Word{state[i]};
  }
  for (; count != 0; --count, block += block_size) {
    LC_UNROLL
    for (int i = 0; i < keccak::shake256_rate; ++i) {
      words[i] ^= Word{load_word<std::uint64_t>(block + 8 * i)};
    }
    permute(words);
  }
  LC_UNROLL
  for (int i = 0; i < keccak::state_words; ++i) {
    std::memcpy(state + i, words + i, sizeof *state);
  }
}

}  // namespace latcrypt::turboshake
#endif

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void absorb_one(std::uint64_t* state, const std::uint8_t* const* blocks, std::size_t count) {
#if HWY_TARGET == HWY_AVX3
  // 32 registers, rotation and three-input logic beat the integer unit even for one state.
  using Word [[gnu::vector_size(16)]] = std::uint64_t;
#else
  using Word = std::uint64_t;
#endif
  turboshake::absorb_blocks<Word>(state, blocks[0], count);
}

// Two words from every second lane: those of blocks[0], blocks[2] and so on.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_pairs(Tag tag, const std::uint8_t* const* blocks, std::size_t offset) {
  constexpr std::size_t words = hn::MaxLanes(Tag());
  if constexpr (words == 2) {
    return hn::BitCast(tag, hn::LoadU(hn::Repartition<std::uint8_t, Tag>(), blocks[0] + offset));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_pairs(half, blocks + words / 2, offset),
                       load_pairs(half, blocks, offset));
  }
}

// Interleaving the pairs of the even lanes with those of the odd gives two words of every lane. The
// rate is odd, so the last pair overlaps the one before it.
void absorb_lanes(std::uint64_t* states, const std::uint8_t* const* blocks, std::size_t count) {
  using Word = KeccakLanes::Word;
  constexpr int rate = keccak::shake256_rate;
  const hn::ScalableTag<std::uint64_t> tag;
  Word words[keccak::state_words];
  LC_UNROLL
  for (int i = 0; i < keccak::state_words; ++i) {
    words[i] = reinterpret_cast<const Word*>(states)[i];
  }
  for (std::size_t at = 0; at < count * turboshake::block_size; at += turboshake::block_size) {
    LC_UNROLL
    for (int i = 0; i < rate; i += 2) {
      const int first = i + 1 < rate ? i : i - 1;
      const auto even = load_pairs(tag, blocks, at + 8 * static_cast<std::size_t>(first));
      const auto odd = load_pairs(tag, blocks + 1, at + 8 * static_cast<std::size_t>(first));
      if (first == i) {
        words[first] ^= reinterpret_cast<Word>(hn::InterleaveLower(tag, even, odd).raw);
      }
      words[first + 1] ^= reinterpret_cast<Word>(hn::InterleaveUpper(tag, even, odd).raw);
    }
    turboshake::permute(words);
  }
  LC_UNROLL
  for (int i = 0; i < keccak::state_words; ++i) {
    reinterpret_cast<Word*>(states)[i] = words[i];
  }
}

constexpr turboshake::Loops tree_loops{KeccakLanes::count, absorb_lanes, absorb_one};

}  // namespace
}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace latcrypt::turboshake {
namespace {

void absorb_portably(std::uint64_t* state, const std::uint8_t* const* blocks, std::size_t count) {
  absorb_blocks<std::uint64_t>(state, blocks[0], count);
}

}  // namespace

const Loops& loops_for(CpuTarget target) {
  using namespace simd;
  static constexpr Loops portable{1, absorb_portably, absorb_portably};
  const Loops* vector = LC_SIMD_PICK(const Loops*, target, tree_loops);
  return vector != nullptr ? *vector : portable;
}

}  // namespace latcrypt::turboshake
#endif
