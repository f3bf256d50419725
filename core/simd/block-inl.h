// A block of one sponge's output (see primitives/sponge_stage.h), which can also sample from
// itself.
#if defined(LATCRYPT_SIMD_BLOCK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_BLOCK_INL_H
#undef LATCRYPT_SIMD_BLOCK_INL_H
#else
#define LATCRYPT_SIMD_BLOCK_INL_H
#endif

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/primitives/keccak-inl.h"
#include "core/primitives/sponge_stage.h"
#include "core/simd/team-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {

// Byte shuffles for a 128-bit vector of Numbers.
template <class Number>
struct SamplingPlan {
  static constexpr int size = sizeof(Number);
  static constexpr int lanes = 16 / size;
  alignas(16) std::uint8_t spread[16]{};            // from 12 bytes, a field to each lane
  alignas(16) std::uint8_t keep[1 << lanes][16]{};  // moves a set of lanes to the front

  constexpr SamplingPlan() {
    for (int i = 0; i < 16; ++i) {
      spread[i] = static_cast<std::uint8_t>(i / size * 12 / lanes + i % size);
    }
    for (int set = 0; set < 1 << lanes; ++set) {
      for (int i = 0, kept = 0; i < 16; ++i) {
        keep[set][kept] = static_cast<std::uint8_t>(i);
        kept += set >> i / size & 1;
      }
    }
  }
};

struct SamplingView : LaneView<KeccakLanes::count> {
  static constexpr bool samples = true;

  // Cuts the block into fields of 3/4 of a Number, and each of those to the width of Q. The ones
  // below Q go to `out`, which holds `count` of N numbers. Returns the new count.
  template <int Rate, std::int32_t Q, int N, class Number>
  HWY_NOINLINE int append_below_vartime(Number* out, int count) const {
    static constexpr SamplingPlan<Number> plan;
    const hn::Full128<std::uint8_t> bytes;
    const hn::Full128<Number> numbers;
    std::uint64_t words[Rate + 1];
    LC_UNROLL
    for (int i = 0; i <= Rate; ++i) {
      words[i] = i < Rate ? (*this)[i] : 0;
    }
    for (int at = 0; at < 8 * Rate && count < N; at += 12) {
      const auto source = hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(words) + at);
      auto fields =
          hn::BitCast(numbers, hn::TableLookupBytes(source, hn::Load(bytes, plan.spread)));
      if constexpr (sizeof(Number) == 2) {
        fields = hn::OddEven(hn::ShiftRight<4>(fields), fields);
      }
      fields &= hn::Set(numbers, static_cast<Number>(std::bit_ceil(unsigned{Q}) - 1));
      std::uint8_t set[8];
      hn::StoreMaskBits(numbers, fields < hn::Set(numbers, Q), set);
      const auto kept = hn::BitCast(
          numbers,
          hn::TableLookupBytes(hn::BitCast(bytes, fields), hn::Load(bytes, plan.keep[set[0]])));
      if (count + plan.lanes <= N) {
        hn::StoreU(kept, numbers, out + count);
      } else {
        Number last[plan.lanes];
        hn::StoreU(kept, numbers, last);
        std::copy_n(last, N - count, out + count);
      }
      count += std::popcount(set[0]);
    }
    return std::min(count, N);
  }
};

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
