// SHA-3 and SHAKE (FIPS 202) over input and output of any length, on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/primitives/keccak_stream.h"
#include "latcrypt/cpu.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt {

class Sponge {
 public:
  // `bits` is the number in the function's name.
  static Sponge shake(int bits, CpuTarget target = best_cpu_target());
  static Sponge sha3(int bits, CpuTarget target = best_cpu_target());

  Sponge(const Sponge&) = default;
  Sponge& operator=(const Sponge&) = default;
  ~Sponge();

  void absorb(ByteView bytes);
  // Gives pieces[i] to sponges[i], several at once. The sponges are distinct, and alike in rate.
  static void absorb(std::span<Sponge* const> sponges, std::span<const ByteView> pieces);
  // Ends the input, and returns the state that the first permutation of the output would take.
  ByteView close();
  // May come just before the first squeeze of each, and then permutes several at once.
  static void start_output(std::span<Sponge* const> sponges);
  // Continues the output. Nothing may be absorbed afterwards.
  void squeeze(std::span<std::uint8_t> out);

 private:
  class Lanes;

  Sponge(int bits, std::uint8_t suffix, CpuTarget target);

  [[nodiscard]] int rate_words() const { return static_cast<int>(rate_ / 8); }
  std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(state_); }
  // Absorbs what fits in the current block, and returns the rest.
  ByteView fill(ByteView input);
  void permute();

  std::uint64_t state_[keccak::state_words]{};
  const keccak::StreamLoops* loops_;
  std::size_t rate_;
  std::size_t used_ = 0;  // a full block waits for its permutation until more is asked for
  std::uint8_t suffix_;
  bool squeezing_ = false;
};

}  // namespace latcrypt
