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

// sums[i] += left * right[i] on the tensor cores, for matrices of 16 x 32 and 32 x 8 signed bytes.
// Lane 4 g + h holds terms 8 h to 8 h + 7: of column g in `right`, of row g in left[0] and left[2],
// and of row g + 8 in the other two. Its sums are columns 2 h and 2 h + 1 of row g, then of row g
// + 8.
LC_HD void multiply_tiles(Quad* sums, const std::uint32_t* left, const std::uint64_t* right,
                          int count) {
  LC_UNROLL
  for (int i = 0; i < count; ++i) {
    std::int32_t* sum = sums[i].of;
    const auto low = static_cast<std::uint32_t>(right[i]);
    const auto high = static_cast<std::uint32_t>(right[i] >> 32);
#if __CUDA_ARCH__ >= 800
    asm volatile(
        "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
        "{%0,%1,%2,%3};"
        : "+r"(sum[0]), "+r"(sum[1]), "+r"(sum[2]), "+r"(sum[3])
        : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(low), "r"(high));
#else
    LC_UNROLL
    for (int part = 0; part < 4; ++part) {
      asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
                   : "+r"(sum[part % 2 * 2]), "+r"(sum[part % 2 * 2 + 1])
                   : "r"(left[part]), "r"(part < 2 ? low : high));
    }
#endif
  }
}

#else

void barrier();
bool vote_any(bool predicate);
std::int32_t shuffle_xor(std::int32_t value, int mask);
std::uint32_t atomic_increment(std::uint32_t* counter);
std::uint32_t funnel_shift(std::uint32_t low, std::uint32_t high, int shift);
Quad load_constant(const std::int32_t* from);
void multiply_tiles(Quad* sums, const std::uint32_t* left, const std::uint64_t* right, int count);

#endif

}  // namespace latcrypt::warp
