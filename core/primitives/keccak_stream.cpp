#include "core/primitives/keccak_stream.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/primitives/keccak_stream.cpp"
#include <hwy/foreach_target.h>

#include "core/primitives/keccak-inl.h"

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
namespace latcrypt::keccak {
namespace {

void portable_steps(std::uint64_t* state, const std::uint8_t* blocks, std::size_t count, int rate) {
  steps<std::uint64_t>(state, blocks, count, rate);
}

}  // namespace

const StreamLoops* stream_loops(CpuTarget target) {
  using namespace simd;
  static constexpr StreamLoops portable{1, portable_steps, nullptr};
  return target == CpuTarget::portable ? &portable
                                       : LC_SIMD_PICK(const StreamLoops*, target, loops);
}

}  // namespace latcrypt::keccak
#endif
