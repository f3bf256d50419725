// What the batch engine knows of a parameter set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/schemes/arena.h"
#include "core/schemes/task.h"
#include "core/simd/target.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt {

class Sponge;

using HostRunner = void (*)(Arena& arena, int set, const Task& task);

// Makes a HostRunner of a family's entry point.
template <class Exec, void (*Run)(Exec&, int, const Task&)>
void run_with(Arena& arena, int set, const Task& task) {
  Exec x(arena);
  Run(x, set, task);
}

// Rough microseconds on one core. They size chunks and decide when a GPU is worth starting.
struct Costs {
  double expand_key;
  double sign;
  double verify;
};

struct Scheme {
  Algorithm algorithm;
  std::string_view family;  // names its kernels
  int set;                  // tells the family's entry point which parameters to use
  std::size_t prepared_secret_size;
  std::size_t prepared_public_size;
  Costs costs;
  // The sizes of the requests that NIST's generator of known answers gets while signing.
  std::span<const std::size_t> signing_draws;

  // For a task that expands `encoded_keys` keys itself, on an executor of this width.
  std::size_t (*scratch_size)(Op op, std::uint32_t items, std::uint32_t encoded_keys,
                              std::uint32_t width);
  HostRunner portable;
  HostRunner (*vectorized)(CpuTarget target);

  // The part of a public key that every digest depends on.
  std::vector<std::uint8_t> (*bind_key)(ByteView public_key);
  // Absorbs what comes before the message.
  void (*start_digest)(Sponge& sponge, ByteView binding, const Mode& mode);
};

}  // namespace latcrypt
