// The team of one CPU thread with vectors, and its twin of primitives/packing.h.
#if defined(LATCRYPT_SIMD_TEAM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_TEAM_INL_H
#undef LATCRYPT_SIMD_TEAM_INL_H
#else
#define LATCRYPT_SIMD_TEAM_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "core/primitives/packing.h"
#include "core/primitives/team.h"
#include "core/simd/per_target.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Loops over coefficients are vectorized by the compiler, since stages are inlined into functions
// of this target.
struct Team : Solo {};

// In a form that the compiler vectorizes.
template <int Bits, int N>
HWY_NOINLINE std::enable_if_t<Bits == 4> pack(Team /*team*/, std::uint8_t* __restrict to,
                                              const Share<Team, N>& poly) {
  for (int i = 0; i < N / 2; ++i) {
    to[i] = static_cast<std::uint8_t>(poly.slots[2 * i] | poly.slots[2 * i + 1] << 4);
  }
}

// Each vector of coefficients comes from one load of as many words, which never leaves the input.
template <int Bits, int N>
struct UnpackPlan {
  static constexpr int words = N * Bits / 32;
  static constexpr int lanes = std::min(HWY_MAX_BYTES / 4, words);
  static_assert(Bits <= 20, "a vector's coefficients must lie within as many words");

  static constexpr int first_word(int coefficient) {
    return std::min(coefficient * Bits / 32, words - lanes);
  }

  alignas(64) std::int32_t low[N]{};  // the lane where the coefficient starts
  alignas(64) std::int32_t high[N]{};
  alignas(64) std::uint32_t down[N]{};
  alignas(64) std::uint32_t up[N]{};  // if `high` has no part in it, enough to pass the mask

  constexpr UnpackPlan() {
    for (int i = 0; i < N; ++i) {
      low[i] = i * Bits / 32 - first_word(i - i % lanes);
      high[i] = std::min(low[i] + 1, lanes - 1);
      down[i] = static_cast<std::uint32_t>(i * Bits % 32);
      up[i] = std::min(32 - down[i], 31U);
    }
  }
};

template <int Bits, int N>
HWY_NOINLINE void unpack(Team /*team*/, Share<Team, N>& poly, const std::uint8_t* from) {
  using Plan = UnpackPlan<Bits, N>;
  static constexpr Plan plan;
  const hn::CappedTag<std::uint32_t, Plan::lanes> d;
  const hn::Repartition<std::uint8_t, decltype(d)> bytes;
  const hn::RebindToSigned<decltype(d)> ints;
  LC_UNROLL
  for (int i = 0; i < N; i += Plan::lanes) {
    const auto words = hn::BitCast(d, hn::LoadU(bytes, from + 4 * Plan::first_word(i)));
    auto bits = hn::TableLookupLanes(words, hn::SetTableIndices(d, plan.low + i)) >>
                hn::Load(d, plan.down + i);
    if constexpr (32 % Bits != 0) {
      bits |= hn::TableLookupLanes(words, hn::SetTableIndices(d, plan.high + i))
              << hn::Load(d, plan.up + i);
    }
    hn::Store(hn::BitCast(ints, bits & hn::Set(d, (1U << Bits) - 1)), ints, poly.slots + i);
  }
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
