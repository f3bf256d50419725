// The inner loops of TurboSHAKE256, for each back end.
#pragma once

#include <cstddef>
#include <cstdint>

#include "latcrypt/cpu.h"

namespace latcrypt::turboshake {

// Adds a block to each state and permutes, `count` times. Lane i has its blocks one after another
// at blocks[i]. The states are interleaved word by word, and aligned like a vector.
using Absorb = void (*)(std::uint64_t* states, const std::uint8_t* const* blocks,
                        std::size_t count);

struct Loops {
  std::size_t lanes;
  Absorb absorb_lanes;
  Absorb absorb_one;
};

const Loops& loops_for(CpuTarget target);

}  // namespace latcrypt::turboshake
