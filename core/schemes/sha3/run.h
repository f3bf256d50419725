// SHA-3 and SHAKE as a task, so that known answers reach each back end's own sponge stages.
#pragma once

#include <cstdint>

#include "core/primitives/sponge_stage.h"
#include "core/schemes/task.h"

namespace latcrypt::sha3 {

// A set is the number in the function's name, negated for SHAKE.
constexpr int set_of(bool shake, int bits) { return shake ? -bits : bits; }

template <int Bits>
struct Hash {
  static constexpr int rate = (1600 - 2 * Bits) / 64;
  Column messages;
  Output digests;
  Result* results;
  std::uint8_t suffix;

  struct Digest {
    std::uint8_t* to;
    int left;
    Result* result;

    template <int Rate, class Squeezed>
    LC_HD bool take(const Squeezed& block) {
      LC_DEVICE_UNROLL
      for (int word = 0; word < Rate; ++word) {
        LC_ROLLED
        for (int i = 0; i < 8 && left > 0; ++i, --left) {
          *to++ = static_cast<std::uint8_t>(block[word] >> (8 * i));
        }
      }
      result->status = left == 0 ? Status::ok : Status::failed;
      return left == 0;
    }
  };

  LC_HD ByteInput<0> input(std::uint32_t i) const {
    return {nullptr, messages.row(i), static_cast<int>(messages.size(i)), suffix};
  }
  LC_HD Digest output(std::uint32_t i) const {
    return {digests.row(i), static_cast<int>(digests.stride), results + i};
  }
};

template <int... Bits, class Exec>
void run_matching(Exec& x, int set, const Task& task) {
  const std::uint8_t suffix = set < 0 ? keccak::shake_suffix : keccak::sha3_suffix;
  ((set == Bits || set == -Bits
        ? x.sponges(task.count, Hash<Bits>{task.messages, task.digests_out, task.results, suffix})
        : void()),
   ...);
}

template <class Exec>
void run(Exec& x, int set, const Task& task) {
  run_matching<128, 224, 256, 384, 512>(x, set, task);
}

}  // namespace latcrypt::sha3
