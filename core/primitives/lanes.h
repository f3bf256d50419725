// A lane stage gives each item one GPU thread or one SIMD lane of doubles, for work that is serial
// within an item. It is called with a shape, and does the items from `first` that fit it.
#pragma once

#include <cstdint>

namespace latcrypt {

// Doubles is `double` or a vector of them. The scratch arrays of Interleave neighbouring calls are
// interleaved element by element, so that a warp's accesses coalesce.
template <class Doubles, std::uint32_t Interleave>
struct LaneShape {
  using Value = Doubles;
  static constexpr std::uint32_t count = sizeof(Doubles) / 8;
  static constexpr std::uint32_t interleave = Interleave;
};

using ThreadLane = LaneShape<double, 32>;

// The items to provide scratch memory for, on an executor of this width: whole groups.
constexpr std::uint32_t whole_lane_groups(std::uint32_t items, std::uint32_t width) {
  const std::uint32_t group = width > 1 ? ThreadLane::interleave : 8;
  return (items + group - 1) / group * group;
}

}  // namespace latcrypt
