// The device instructions that warp code uses. Each collective is called by all 32 lanes. Off the
// device they are only declared, for the simulated warp of the tests to define.
#pragma once

#include <cstdint>

#include "core/primitives/annotations.h"

namespace latcrypt::warp {

struct alignas(16) Quad {
  std::int32_t of[4];
};

#if defined(__CUDA_ARCH__)

constexpr unsigned all_lanes = 0xffffffff;

LC_HD void barrier() { __syncwarp(); }

LC_HD bool vote_any(bool predicate) { return __any_sync(all_lanes, predicate) != 0; }

LC_HD std::int32_t shuffle_xor(std::int32_t value, int mask) {
  return __shfl_xor_sync(all_lanes, value, mask);
}

LC_HD std::uint32_t atomic_increment(std::uint32_t* counter) { return atomicAdd(counter, 1); }

// The low word of (high, low) >> shift, for a shift below 32.
LC_HD std::uint32_t funnel_shift(std::uint32_t low, std::uint32_t high, int shift) {
  return __funnelshift_r(low, high, shift);
}

// From global memory that the running kernel does not write.
LC_HD Quad load_constant(const std::int32_t* from) {
  const int4 quad = __ldg(reinterpret_cast<const int4*>(from));
  return {{quad.x, quad.y, quad.z, quad.w}};
}

#else

void barrier();
bool vote_any(bool predicate);
std::int32_t shuffle_xor(std::int32_t value, int mask);
std::uint32_t atomic_increment(std::uint32_t* counter);
std::uint32_t funnel_shift(std::uint32_t low, std::uint32_t high, int shift);
Quad load_constant(const std::int32_t* from);

#endif

}  // namespace latcrypt::warp
