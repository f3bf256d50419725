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
#include <cstring>
#include <type_traits>

#include "core/primitives/packing.h"
#include "core/primitives/per_target.h"
#include "core/primitives/team.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Loops over coefficients are vectorized by the compiler, since stages are inlined into functions
// of this target.
struct Team : Solo {
  using Doubles [[gnu::vector_size(HWY_MAX_BYTES)]] = double;
};

// Holds a vector in a register here. GCC would load it again for each use, or regroup a chain of
// sums into a tree that spills.
template <class V>
HWY_INLINE void pin([[maybe_unused]] V& v) {
#if HWY_ARCH_X86 && !HWY_COMPILER_CLANG
  asm("" : "+v"(v.raw));
#endif
}

// Stores the 128-bit blocks of a vector `apart` lanes from each other, from the lowest up.
template <class D>
HWY_INLINE void store_blocks(D d, hn::Vec<D> v, hn::TFromD<D>* to, int apart) {
  constexpr int blocks = hn::MaxLanes(D{}) * sizeof(*to) / 16;
  if constexpr (blocks == 1) {
    hn::StoreU(v, d, to);
  } else {
    const hn::Half<D> half;
    store_blocks(half, hn::LowerHalf(half, v), to, apart);
    store_blocks(half, hn::UpperHalf(half, v), to + blocks / 2 * apart, apart);
  }
}

// The low halves of two vectors' worth of aligned words.
HWY_INLINE auto load_narrowed(const std::int32_t* from) {
  const hn::ScalableTag<std::int16_t> shorts;
  const auto* halves = reinterpret_cast<const std::uint8_t*>(from);
  const hn::ScalableTag<std::uint8_t> bytes;
  return hn::ConcatEven(shorts, hn::BitCast(shorts, hn::Load(bytes, halves + HWY_MAX_BYTES)),
                        hn::BitCast(shorts, hn::Load(bytes, halves)));
}

// In each 32-bit lane, the sum of the products of its two halves with those of `weights`.
template <class Shorts, class Ints>
HWY_INLINE Ints multiply_pairs(Shorts values, Ints weights) {
  const hn::DFromV<Ints> ints;
  Ints odd = hn::Zero(ints);
  const Ints even = hn::ReorderWidenMulAccumulate(
      ints, values, hn::BitCast(hn::DFromV<Shorts>{}, weights), hn::Zero(ints), odd);
  return hn::RearrangeToOddPlusEven(even, odd);
}

// The twin of primitives/outlined.h, which compiles the step for this target.
template <class F>
[[gnu::flatten]] HWY_NOINLINE void outlined(Team /*team*/, F f) {
  f();
}

// Where the bytes of eight coefficients come from, once each four are joined in a 64-bit lane. With
// an odd width, the second four start in the middle of a byte.
template <int Bits>
struct PackPlan {
  alignas(16) std::uint8_t first[16]{};
  alignas(16) std::uint8_t second[16]{};
  alignas(16) std::uint64_t shifts[2]{0, Bits % 2 * 4};

  constexpr PackPlan() {
    constexpr int nothing = 0x80;
    for (int i = 0; i < 16; ++i) {
      first[i] = static_cast<std::uint8_t>(2 * i < Bits ? i : nothing);
      second[i] = static_cast<std::uint8_t>(i >= Bits / 2 && i < Bits ? 8 + i - Bits / 2 : nothing);
    }
  }
};

// Each block of eight is stored with 16 bytes, of which the next overwrites the excess.
template <int Bits, int N>
HWY_NOINLINE std::enable_if_t<Bits != 1 && Bits <= 14> pack(Team /*team*/,
                                                            std::uint8_t* __restrict to,
                                                            const Share<Team, N>& poly) {
  static constexpr PackPlan<Bits> plan;
  const hn::ScalableTag<std::uint8_t> bytes;
  const hn::ScalableTag<std::uint64_t> longs;
  const auto weights = hn::Set(hn::ScalableTag<std::int32_t>{}, 1 | 1 << (16 + Bits));
  std::uint8_t packed[N / 8 * Bits + 16];
  for (int i = 0; i < N; i += HWY_MAX_BYTES / 2) {
    const auto twos = hn::BitCast(longs, multiply_pairs(load_narrowed(poly.slots + i), weights));
    auto fours =
        (twos & hn::Set(longs, UINT32_MAX)) | hn::ShiftLeft<2 * Bits>(hn::ShiftRight<32>(twos));
    if constexpr (Bits % 2 != 0) {
      fours = fours << hn::LoadDup128(longs, plan.shifts);
    }
    const auto source = hn::BitCast(bytes, fours);
    store_blocks(bytes,
                 hn::TableLookupBytesOr0(source, hn::LoadDup128(bytes, plan.first)) |
                     hn::TableLookupBytesOr0(source, hn::LoadDup128(bytes, plan.second)),
                 packed + i / 8 * Bits, Bits);
  }
  std::memcpy(to, packed, N / 8 * Bits);
}

template <int Bits, int N>
HWY_NOINLINE std::enable_if_t<Bits == 1> pack(Team /*team*/, std::uint8_t* __restrict to,
                                              const Share<Team, N>& poly) {
  const hn::ScalableTag<std::uint8_t> bytes;
  std::uint8_t packed[N / 8 + 8];  // Highway may write a whole word
  LC_UNROLL
  for (int i = 0; i < N; i += HWY_MAX_BYTES) {
    const auto low = hn::BitCast(bytes, load_narrowed(poly.slots + i));
    const auto high = hn::BitCast(bytes, load_narrowed(poly.slots + i + HWY_MAX_BYTES / 2));
    hn::StoreMaskBits(bytes, hn::TestBit(hn::ConcatEven(bytes, high, low), hn::Set(bytes, 1)),
                      packed + i / 8);
  }
  std::memcpy(to, packed, N / 8);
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
