// The vector twin of primitives/sort.h.
#if defined(LATCRYPT_SIMD_SORT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_SORT_INL_H
#undef LATCRYPT_SIMD_SORT_INL_H
#else
#define LATCRYPT_SIMD_SORT_INL_H
#endif

#include <cstdint>

#include "core/primitives/sort.h"
#include "core/simd/team-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {

struct VectorRows {
  static constexpr int lanes = HWY_MAX_BYTES / 4;
  using Ints = hn::ScalableTag<std::int32_t>;
  std::int32_t* values;

  void order(int a, int b) const {
    const auto x = hn::Load(Ints{}, values + a * lanes);
    const auto y = hn::Load(Ints{}, values + b * lanes);
    hn::Store(hn::Min(x, y), Ints{}, values + a * lanes);
    hn::Store(hn::Max(x, y), Ints{}, values + b * lanes);
  }

  template <int LaneMask>
  void order_across(int a, int b) const {
    const auto own = hn::Iota(Ints{}, 0);
    const auto other = own ^ hn::Set(Ints{}, LaneMask);
    const auto partners = hn::IndicesFromVec(Ints{}, other);
    const auto x = hn::Load(Ints{}, values + a * lanes);
    const auto y = hn::TableLookupLanes(hn::Load(Ints{}, values + b * lanes), partners);
    const auto low = hn::Min(x, y);
    const auto high = hn::Max(x, y);
    if (a != b) {
      hn::Store(hn::TableLookupLanes(hn::IfThenElse(own < other, high, low), partners), Ints{},
                values + b * lanes);
    }
    hn::Store(hn::IfThenElse(own < other, low, high), Ints{}, values + a * lanes);
  }
};

template <int N>
[[gnu::flatten]] HWY_NOINLINE void sort(Team /*team*/, Share<Team, N>& values) {
  constexpr int lanes = VectorRows::lanes;
  Share<Team, N> columns = values;
  sorting_network<N>(VectorRows{columns.slots});
  for (int row = 0; row < N / lanes; ++row) {
    LC_UNROLL
    for (int lane = 0; lane < lanes; ++lane) {
      values.slots[lane * (N / lanes) + row] = columns.slots[row * lanes + lane];
    }
  }
}

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
