// A workload with fixed randomness, on which every back end must give the same bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/batch/dispatcher.h"
#include "lab/checks/drbg.h"

namespace latcrypt::checks {

struct Transcript {
  Bytes public_keys;
  Bytes secret_keys;
  Bytes outputs;

  bool operator==(const Transcript&) const = default;
};

// Generates `count` keys, or as many as take about as long as `count` signatures. Then, with one
// key, with a table of keys, and with a one-time key per item, it signs `count` messages, spoils a
// third of the signatures, and verifies them all. The other kinds do the same with their
// ciphertexts. Throws Error if any result is not the one due.
Transcript run_seeded(detail::Dispatcher& dispatcher, const Algorithm& algorithm, std::size_t count,
                      std::uint64_t seed);

struct BackEnd {
  std::string name;
  std::unique_ptr<detail::Dispatcher> dispatcher;
};

// Each CPU target, the portable one first, or else only the fastest. Then the GPU, if the options
// demand it, or allow it and there is one.
std::vector<BackEnd> open_back_ends(const EngineOptions& options, bool every_cpu_target);

// For each back end, what went wrong in `count` items, or nothing if it agrees with the first.
// A composite draws on libcrypto's randomness, so its bytes are not compared.
std::vector<std::string> compare(std::vector<BackEnd>& back_ends, const Algorithm& algorithm,
                                 std::size_t count);

}  // namespace latcrypt::checks
