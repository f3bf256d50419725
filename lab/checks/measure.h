// Times whole operations through the public interface, from host memory to host memory.
#pragma once

#include <cstddef>
#include <optional>

#include "core/schemes/task.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::checks {

struct Benchmark {
  const Algorithm* algorithm;
  Op op;               // generate, or one that the algorithm's kind has
  bool distinct_keys;  // an encoded key per item, expanded inside the clock
  std::size_t batch;
  double seconds;  // to spend on the rate, though there are always five runs
  // The bare trapdoor of an encryption scheme, which the public interface lacks.
  bool unpadded = false;
};

struct Measurement {
  double ops_per_s;
  double latency_us;
  std::optional<double> resident_ops_per_s;  // on a GPU, without the copies
};

// Enough items to keep the engine's device busy, yet done in a fraction of a second.
std::size_t suitable_batch(const Engine& engine, const Benchmark& benchmark);

// Medians, after a warm-up. Throws Error if a sample of the results does not hold on the CPU.
Measurement measure(Engine& engine, const Benchmark& benchmark);

}  // namespace latcrypt::checks
