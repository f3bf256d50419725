// Draws candidates for (f, g) from SHAKE256 of a key's seed (Algorithm 5, lines 1 to 6), as the
// known answers have it (docs/falcon.md).
#pragma once

#include <cstdint>

#include "core/primitives/ct.h"
#include "core/primitives/sponge_stage.h"
#include "core/schemes/falcon/params.h"

namespace latcrypt::falcon {

// The Gaussian of width 1.17 sqrt(q / 2048), scaled by 2^63.
constexpr std::uint64_t chance_of_zero = 1283868770400643928;

// The chance that a draw that is not 0 exceeds i + 1 in size.
struct TailTable {
  std::uint64_t of[25];
};

LC_TABLE TailTable tails = {{6416574995475331444,
                             4078260278032692663,
                             2353523259288686585,
                             1227179971273316331,
                             575931623374121527,
                             242543240509105209,
                             91437049221049666,
                             30799446349977173,
                             9255276791179340,
                             2478152334826140,
                             590642893610164,
                             125206034929641,
                             23590435911403,
                             3948334035941,
                             586753615614,
                             77391054539,
                             9056793210,
                             940121950,
                             86539696,
                             7062824,
                             510971,
                             32764,
                             1862,
                             94,
                             4}};

// The first word gives the sign and whether the draw is 0, and the second its size.
LC_HD std::int32_t small_gaussian(std::uint64_t first, std::uint64_t second) {
  constexpr std::uint64_t low_bits = ~std::uint64_t{0} >> 1;
  std::uint64_t size = 1;
  LC_DEVICE_UNROLL
  for (const std::uint64_t tail : tails.of) {
    size += ((second & low_bits) - tail) >> 63;
  }
  const auto zero = -static_cast<std::int32_t>(((first & low_bits) - chance_of_zero) >> 63);
  const auto sign = -static_cast<std::int32_t>(first >> 63);
  return ((static_cast<std::int32_t>(size) & ~zero) ^ sign) - sign;
}

// A key's stream of candidates. The end of a block may already start the next candidate.
template <class P>
struct alignas(32) Candidates {
  struct Cursor {
    std::uint64_t first_word;  // of the draw in progress
    std::int32_t words;        // that the coefficient in progress has had
    std::int32_t coefficient;
    std::int32_t sum;   // of the polynomial in progress
    std::int32_t done;  // coefficients, over all candidates
  };

  std::uint8_t state[state_size];
  Cursor cursor;
  std::int8_t drawn[4 * P::n];

  // f, then g.
  [[nodiscard]] LC_HD const std::int8_t* latest() const {
    return drawn + (cursor.done / (2 * P::n) + 1) % 2 * 2 * P::n;
  }

  // `state` starts with the seed.
  LC_HD void start() {
    for (int at = seed_size; at < state_size; at += 8) {
      const std::uint64_t suffix = at == seed_size ? keccak::shake_suffix : 0;
      const bool last = at == 8 * (keccak::shake256_rate - 1);
      store_word(state + at, last ? keccak::last_padding_bit : suffix);
    }
    cursor = {};
  }
};

// Goes on to the end of the next candidate.
template <class P>
struct CandidateSampler {
  static constexpr int words_per_coefficient = 2 * 1024 / P::n;

  Candidates<P>* stream;
  typename Candidates<P>::Cursor cursor;

  template <int Rate, class Squeezed>
  LC_HD bool take(const Squeezed& block) {
    std::uint64_t words[Rate];
    LC_DEVICE_UNROLL
    for (int word = 0; word < Rate; ++word) {
      words[word] = block[word];
    }
    auto own = cursor;  // a copy stays in registers
    LC_ROLLED
    for (const std::uint64_t word : words) {
      offer(own, word);
    }
    const bool finished = own.done / (2 * P::n) != cursor.done / (2 * P::n);
    cursor = own;
    if (finished) {
      stream->cursor = own;
      LC_DEVICE_UNROLL
      for (int word = 0; word < keccak::state_words; ++word) {
        store_word(stream->state + 8 * word, block[word]);
      }
    }
    return finished;
  }

  LC_HD void offer(typename Candidates<P>::Cursor& at, std::uint64_t word) const {
    if (++at.words % 2 != 0) {
      at.first_word = word;
      return;
    }
    at.coefficient += small_gaussian(at.first_word, word);
    if (at.words < words_per_coefficient) {
      return;
    }
    // A polynomial's sum must be odd, so that its resultant is: the last coefficient is drawn again
    // until it is. Public: whether a draw has the right parity is a fair coin for every key.
    const bool last = (at.done + 1) % P::n == 0;
    if (!last || ct::declassify(((at.sum + at.coefficient) & 1) != 0)) {
      stream->drawn[at.done++ % (4 * P::n)] = static_cast<std::int8_t>(at.coefficient);
      at.sum = last ? 0 : at.sum + at.coefficient;
    }
    at.words = 0;
    at.coefficient = 0;
  }
};

}  // namespace latcrypt::falcon
