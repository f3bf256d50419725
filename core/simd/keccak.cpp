#include "core/simd/keccak.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/keccak.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/keccak-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {
namespace {

void steps(std::uint64_t* state, const std::uint8_t* blocks, std::size_t count, int rate) {
#if HWY_TARGET == HWY_AVX3
  // 32 registers, rotation and three-input logic beat the integer unit even for one state.
  using Word [[gnu::vector_size(16)]] = std::uint64_t;
#else
  using Word = std::uint64_t;
#endif
  keccak::steps<Word>(state, blocks, count, rate);
}

void step_lanes(std::uint64_t* states, const std::uint8_t* const* blocks, int rate) {
  KeccakLanes::permute(states);
  for (int i = 0; i < rate; ++i) {
    KeccakLanes::Word word{};
    LC_UNROLL
    for (int lane = 0; lane < KeccakLanes::count; ++lane) {
      word[lane] = load_word<std::uint64_t>(blocks[lane] + 8 * i);
    }
    reinterpret_cast<KeccakLanes::Word*>(states)[i] ^= word;
  }
}

constexpr keccak::StreamLoops loops{KeccakLanes::count, steps, step_lanes};

}  // namespace
}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace latcrypt::simd {

const keccak::StreamLoops* keccak_for(CpuTarget target) {
  return LC_SIMD_PICK(const keccak::StreamLoops*, target, loops);
}

}  // namespace latcrypt::simd
#endif
