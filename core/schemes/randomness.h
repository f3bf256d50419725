// Gives each item of a task its random bytes.
#pragma once

#include <cstdint>

#include "core/primitives/sponge_stage.h"
#include "core/schemes/task.h"

namespace latcrypt {

// SHAKE256(batch seed || the item's index in the whole batch, as 7 bytes).
template <int Bytes>
struct DeriveRandom {
  static constexpr int rate = keccak::shake256_rate;
  const std::uint8_t* seed;
  std::uint64_t first;
  Output to;

  LC_HD Concatenation<batch_seed_size, 0, 7> input(std::uint32_t i) const {
    return {seed, nullptr, first + i};
  }
  LC_HD Squeeze<Bytes> output(std::uint32_t i) const { return {to.row(i), 0}; }
};

// Moves rows to an aligned place. An absent column gives zeros.
template <int Bytes>
struct CopyRows {
  Column from;
  Output to;

  LC_HD void operator()(std::uint32_t i) const {
    for (int at = 0; at + 8 <= Bytes; at += 8) {
      store_word(to.row(i) + at,
                 from.data != nullptr ? load_unaligned(from.row(i) + at) : std::uint64_t{0});
    }
    if constexpr (constexpr int whole = Bytes / 8 * 8; whole != Bytes) {
      store_word(to.row(i) + whole,
                 load_partial(from.row(i) + whole, from.data != nullptr ? Bytes - whole : 0));
    }
  }
};

// The rows are aligned, and have room for whole words.
template <int Bytes, class Exec>
void draw_random(Exec& x, const Task& task, Output to) {
  if (task.batch_seed.data != nullptr) {
    x.sponges(task.count, DeriveRandom<whole_words(Bytes)>{task.batch_seed.data, task.first, to});
  } else {
    x.items(task.count, CopyRows<Bytes>{task.random, to});
  }
}

}  // namespace latcrypt
