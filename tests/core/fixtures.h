// Inputs that the core's tests share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include "core/batch/registry.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::test {

using Bytes = std::vector<std::uint8_t>;

inline Bytes seeded_bytes(std::size_t size, std::size_t seed) {
  std::mt19937_64 random(seed);
  Bytes bytes(size);
  std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random()); });
  return bytes;
}

inline const Algorithm& ml_dsa_44() { return *find_algorithm("ml-dsa-44"); }

inline SecretKey seeded_key(std::size_t seed, const Algorithm& algorithm = ml_dsa_44()) {
  return SecretKey::from_seed(algorithm, seeded_bytes(algorithm.seed_size, seed));
}

// All but the composites, which libcrypto's randomness decides.
inline std::vector<const Algorithm*> seeded_algorithms() {
  std::vector<const Algorithm*> list(algorithms().begin(), algorithms().end());
  std::erase_if(list, [](const Algorithm* algorithm) { return algorithm->is_composite; });
  return list;
}

// Whether one signature takes so many attempts that only small batches suit a test.
inline bool is_slow(const Algorithm& algorithm) {
  return scheme_of(algorithm).costs.with_secret_key > 400;
}

// GLP and NTRUEncrypt have many sets that share their code, so the first stands for the rest in
// tests of many sizes of batch.
inline bool has_a_stand_in(const Algorithm& algorithm) {
  const Scheme& scheme = scheme_of(algorithm);
  return scheme.set != 0 && (scheme.family == "glp" || scheme.family == "ntruencrypt");
}

inline std::vector<Status> statuses(std::span<const Result> results) {
  std::vector<Status> list;
  for (const Result& result : results) {
    list.push_back(result.status);
  }
  return list;
}

inline bool all_zero(ByteView bytes) {
  return std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte == 0; });
}

class Ragged {
 public:
  Ragged(std::initializer_list<ByteView> rows = {}) {
    for (const ByteView row : rows) {
      add(row);
    }
  }

  void add(ByteView row) {
    bytes_.insert(bytes_.end(), row.begin(), row.end());
    offsets_.push_back(bytes_.size());
  }
  [[nodiscard]] Rows rows() const { return Rows::ragged(bytes_, offsets_); }

 private:
  Bytes bytes_{0xff};  // so that the first row starts at an odd offset
  std::vector<std::uint64_t> offsets_{1};
};

struct Signed {
  Bytes rows;
  std::vector<Result> results;

  Signed(const Algorithm& algorithm, std::size_t count)
      : rows(count * algorithm.signature_size, 0xee), results(count, {Status::ok}) {}

  ByteView operator[](std::size_t i) const {
    return ByteView(rows).subspan(i * (rows.size() / results.size()), results[i].size);
  }
};

}  // namespace latcrypt::test
