// Runs the many short SHAKE calls of a batch side by side: one per GPU thread or SIMD lane.
//
// A sponge stage describes call number i with:
//   rate       in words
//   input(i)   an object with words(), the padded length, and word(n), suffix included
//   output(i)  an object whose take<rate>(block) consumes one block and says if it has enough
//   wanted(i)  optional: false skips the call
//   resume(i)  in place of input: the 200 bytes of a state that is due for its permutation
#pragma once

#include <cstdint>

#include "core/primitives/keccak.h"
#include "core/primitives/words.h"

namespace latcrypt {

// head || body || the low TailBytes bytes of tail. Sizes are in bytes; both arrays are aligned.
template <int HeadBytes, int BodyBytes = 0, int TailBytes = 0,
          std::uint8_t Suffix = keccak::shake_suffix>
struct Concatenation {
  static_assert(HeadBytes % 8 == 0 && BodyBytes % 8 == 0 && TailBytes < 8);

  const std::uint8_t* head;
  const std::uint8_t* body;
  std::uint64_t tail;

  LC_HD int words() const { return (HeadBytes + BodyBytes) / 8 + 1; }

  LC_HD std::uint64_t word(int n) const {
    const int at = 8 * n;
    if (at < HeadBytes) {
      return load_word<std::uint64_t>(head + at);
    }
    if (at < HeadBytes + BodyBytes) {
      return load_word<std::uint64_t>(body + (at - HeadBytes));
    }
    constexpr std::uint64_t suffix = std::uint64_t{Suffix} << (8 * TailBytes);
    return at == HeadBytes + BodyBytes ? tail | suffix : 0;
  }
};

// head || bytes, where only the head is aligned.
template <int HeadBytes>
struct ByteInput {
  static_assert(HeadBytes % 8 == 0);

  const std::uint8_t* head;
  const std::uint8_t* bytes;
  int size;
  std::uint8_t suffix;

  [[nodiscard]] LC_HD int words() const { return (HeadBytes + size) / 8 + 1; }

  [[nodiscard]] LC_HD std::uint64_t word(int n) const {
    const int at = 8 * n - HeadBytes;
    if (at < 0) {
      return load_word<std::uint64_t>(head + 8 * n);
    }
    if (at + 8 <= size) {
      return load_unaligned(bytes + at);
    }
    std::uint64_t last = 0;
    LC_ROLLED
    for (int i = at; i <= size; ++i) {
      last |= std::uint64_t{i < size ? bytes[i] : suffix} << (8 * (i - at));
    }
    return last;
  }
};

// For a stage that resumes its sponges.
struct NoInput {
  [[nodiscard]] LC_HD static int words() { return 0; }
  [[nodiscard]] LC_HD static std::uint64_t word(int /*n*/) { return 0; }
};

// Writes the first Bytes bytes of output to an aligned place.
template <int Bytes>
struct Squeeze {
  static_assert(Bytes % 8 == 0);

  std::uint8_t* to;
  int written;

  template <int Rate, class Squeezed>
  LC_HD bool take(const Squeezed& block) {
    LC_DEVICE_UNROLL
    for (int n = 0; n < Rate; ++n) {
      if (8 * n < Bytes && written + 8 * n < Bytes) {
        store_word(to + written + 8 * n, block[n]);
      }
    }
    written += 8 * Rate;
    return written >= Bytes;
  }
};

// One state among `Stride` interleaved ones.
template <int Stride>
struct LaneView {
  static constexpr bool samples = false;  // see simd/block-inl.h
  const std::uint64_t* first;

  LC_HD std::uint64_t operator[](int n) const { return first[n * Stride]; }
};

template <class Stage>
LC_HD bool is_wanted(const Stage& stage, std::uint32_t i) {
  if constexpr (requires { stage.wanted(i); }) {
    return stage.wanted(i);
  } else {
    return true;
  }
}

// Starts call i on the lane whose first word is `state`, and returns its input.
template <int Stride, class Stage>
LC_HD auto start_sponge(const Stage& stage, std::uint32_t i, std::uint64_t* state) {
  if constexpr (requires { stage.resume(i); }) {
    const std::uint8_t* saved = stage.resume(i);
    LC_DEVICE_UNROLL
    for (int n = 0; n < keccak::state_words; ++n) {
      state[n * Stride] = load_unaligned(saved + 8 * n);
    }
    return NoInput{};
  } else {
    return stage.input(i);
  }
}

// Makes the calls from `first` that fit the lanes and come before `end`, in step.
template <class Lanes, class Squeezed = LaneView<Lanes::count>, class Stage>
LC_HD void run_sponges(const Stage& stage, std::uint32_t first, std::uint32_t end) {
  constexpr int lanes = Lanes::count;
  constexpr int rate = Stage::rate;
  alignas(8 * lanes) std::uint64_t states[keccak::state_words * lanes] = {};
  decltype(start_sponge<lanes>(stage, 0, states)) inputs[lanes] = {};
  decltype(stage.output(0)) outputs[lanes] = {};
  unsigned live = 0;
  for (int lane = 0; lane < lanes; ++lane) {
    const std::uint32_t i = first + static_cast<std::uint32_t>(lane);
    if (i < end && is_wanted(stage, i)) {
      inputs[lane] = start_sponge<lanes>(stage, i, states + lane);
      outputs[lane] = stage.output(i);
      live |= 1U << lane;
    }
  }
  LC_ROLLED
  for (int at = 0; live != 0; at += rate) {
    LC_ROLLED
    for (int lane = 0; lane < lanes; ++lane) {
      if ((live >> lane & 1) != 0 && at < inputs[lane].words()) {
        LC_DEVICE_UNROLL
        for (int n = 0; n < rate; ++n) {
          states[n * lanes + lane] ^= inputs[lane].word(at + n);
        }
        if (at + rate >= inputs[lane].words()) {
          states[(rate - 1) * lanes + lane] ^= keccak::last_padding_bit;
        }
      }
    }
    Lanes::permute(states);
    LC_ROLLED
    for (int lane = 0; lane < lanes; ++lane) {
      if ((live >> lane & 1) != 0 && at + rate >= inputs[lane].words() &&
          outputs[lane].template take<rate>(Squeezed{states + lane})) {
        live &= ~(1U << lane);
      }
    }
  }
}

}  // namespace latcrypt
