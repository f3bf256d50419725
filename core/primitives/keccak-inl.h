// Keccak on as many states as a vector has 64-bit lanes.
#if defined(LATCRYPT_PRIMITIVES_KECCAK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_PRIMITIVES_KECCAK_INL_H
#undef LATCRYPT_PRIMITIVES_KECCAK_INL_H
#else
#define LATCRYPT_PRIMITIVES_KECCAK_INL_H
#endif

#include <hwy/highway.h>

#include <cstdint>

#include "core/primitives/keccak.h"
#include "core/primitives/per_target.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {

struct KeccakLanes {
  static constexpr int count = HWY_MAX_BYTES / 8;
  // The compiler's own vector type lets the portable round function serve unchanged.
  using Word [[gnu::vector_size(HWY_MAX_BYTES)]] = std::uint64_t;

  // `states` is aligned like a vector.
  HWY_NOINLINE static void permute(std::uint64_t* states) {
    Word words[keccak::state_words];
    LC_UNROLL
    for (int i = 0; i < keccak::state_words; ++i) {
      words[i] = reinterpret_cast<const Word*>(states)[i];
    }
    keccak::permute(words);
    LC_UNROLL
    for (int i = 0; i < keccak::state_words; ++i) {
      reinterpret_cast<Word*>(states)[i] = words[i];
    }
  }
};

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
