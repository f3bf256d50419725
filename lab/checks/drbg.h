// The generator behind NIST's known-answer files: CTR_DRBG with AES-256 and no derivation function
// (SP 800-90A). For tests only.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "latcrypt/latcrypt.h"

namespace latcrypt::checks {

using Bytes = std::vector<std::uint8_t>;

class Drbg {
 public:
  static constexpr std::size_t seed_size = 48;

  // Throws Error unless the seed has seed_size bytes.
  explicit Drbg(ByteView seed);

  // The state changes after each call, so two calls do not make one longer call.
  Bytes draw(std::size_t size);

 private:
  Bytes blocks(std::size_t count);
  void update(ByteView data);

  std::array<std::uint8_t, 32> key_{};
  std::array<std::uint8_t, 16> counter_{};
};

}  // namespace latcrypt::checks
