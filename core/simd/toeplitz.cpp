// A Toeplitz matrix of 16-bit digits times a vector, with sums of 32 bits. Karatsuba's method makes
// three products of half the size out of one:
//
//   | T1 T0 | | v0 |   | T1 (v0 + v1) - (T1 - T0) v1 |
//   | T2 T1 | | v1 | = | T1 (v0 + v1) + (T2 - T1) v0 |
//
// The smallest are done by paired multiply-adds. For those, the vector has each two neighbours
// swapped, and the sums of a vector's worth of rows lie as the even ones and then the odd ones.
#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/toeplitz.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/toeplitz-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE::toeplitz {
namespace {

constexpr hn::ScalableTag<std::int32_t> ints;
constexpr hn::ScalableTag<std::int16_t> shorts;
using Ints = hn::Vec<decltype(ints)>;
using Shorts = hn::Vec<decltype(shorts)>;

// Entry (k, j) is diagonals[k - j].
struct Block {
  const std::int16_t* diagonals;
  const std::int16_t* vector;
  int matrix_headroom;
  int vector_headroom;
};

// Nearly every processor with AVX-512 also multiplies and adds in one instruction.
#if HWY_TARGET == HWY_AVX3
bool has_fused_pairs() { return __builtin_cpu_supports("avx512vnni"); }
#else
bool has_fused_pairs() { return false; }
#endif

template <bool Fused>
HWY_INLINE void add_pairs(Ints* sums, Shorts a, Shorts b) {
  if constexpr (Fused && HWY_TARGET == HWY_AVX3) {
    asm("vpdpwssd %2, %1, %0" : "+v"(sums->raw) : "v"(a.raw), "v"(b.raw));
  } else {
    sums[0] = hn::ReorderWidenMulAccumulate(ints, a, b, sums[0], sums[1]);
    pin(sums[0]);
  }
}

// sums = base + Sign * the product, or the product alone if Sign is 0. Columns that lie a vector
// apart share their diagonals, so Side^2 products take 2 Side - 1 loads.
template <int Side, int Sign, bool Fused>
HWY_NOINLINE void schoolbook_by(std::int32_t* sums, const std::int32_t* base,
                                const std::int16_t* diagonals, const std::int16_t* vector) {
  // Each sum is kept in two parts, or Intel's fused steps would wait for each other.
  constexpr int parts = Fused && HWY_TARGET == HWY_AVX3 ? 2 : 1;
  Ints rows[2 * Side * parts][2];
  LC_UNROLL
  for (int k = 0; k < 2 * Side * parts; ++k) {
    rows[k][0] = rows[k][1] = hn::Zero(ints);
  }
  LC_HOST_ROLLED
  for (int j = 0; j < lanes; j += 2) {
    Shorts factors[Side];
    LC_UNROLL
    for (int m = 0; m < Side; ++m) {
      const auto* pair = reinterpret_cast<const std::uint8_t*>(vector + j + m * lanes);
      factors[m] = hn::BitCast(shorts, hn::Set(ints, load_word<std::int32_t>(pair)));
    }
    LC_UNROLL
    for (int step = 0; step < 2 * (2 * Side - 1); ++step) {
      const int apart = step / 2 + 1 - Side;
      const int odd = step % 2;
      Shorts entries = hn::LoadU(shorts, diagonals + apart * lanes + odd - j - 1);
      pin(entries);
      LC_UNROLL
      for (int m = 0; m < Side; ++m) {
        if (const int k = apart + m; k >= 0 && k < Side) {
          add_pairs<Fused>(rows[2 * (k + (m + k) % parts * Side) + odd], entries, factors[m]);
        }
      }
    }
  }
  LC_UNROLL
  for (int k = 0; k < 2 * Side; ++k) {
    Ints row = hn::RearrangeToOddPlusEven(rows[k][0], rows[k][1]);
    if constexpr (parts == 2) {
      row += rows[k + 2 * Side][0];
    }
    if constexpr (Sign != 0) {
      const Ints start = hn::Load(ints, base + k * lanes / 2);
      row = Sign > 0 ? start + row : start - row;
    }
    hn::Store(row, ints, sums + k * lanes / 2);
  }
}

template <int Side, int Sign>
HWY_INLINE void schoolbook(std::int32_t* sums, const std::int32_t* base,
                           const std::int16_t* diagonals, const std::int16_t* vector) {
  (has_fused_pairs() ? schoolbook_by<Side, Sign, true>
                     : schoolbook_by<Side, Sign, false>)(sums, base, diagonals, vector);
}

// Calls f on the offset of each vector in `count` values, which are a multiple of Side vectors.
template <int Side, class D, class F>
HWY_INLINE void each_vector(D /*d*/, int count, F f) {
  constexpr int step = hn::MaxLanes(D{});
  for (int i = 0; i < count; i += Side * step) {
    LC_UNROLL
    for (int k = 0; k < Side; ++k) {
      f(i + k * step);
    }
  }
}

// The operands of Karatsuba's three products.
struct Thirds {
  Block shared;
  Block top;
  Block bottom;
};

// They take 4 * half digits of scratch. T1 - T0 and T2 - T1 are parts of one array.
template <int Side>
HWY_INLINE Thirds split(const Block& in, int half, std::int16_t* scratch) {
  const std::int16_t* t1 = in.diagonals;
  const std::int16_t* v0 = in.vector;
  std::int16_t* both = scratch;
  std::int16_t* steps = scratch + 3 * half;
  each_vector<Side>(shorts, half, [&](int i) HWY_ATTR {
    const auto at = [&](int part) HWY_ATTR { return hn::Load(shorts, t1 + part * half + i); };
    const Shorts parts[4] = {at(-2), at(-1), at(0), at(1)};
    LC_UNROLL
    for (int k = 0; k < 3; ++k) {
      hn::Store(parts[k + 1] - parts[k], shorts, steps + (k - 2) * half + i);
    }
    hn::Store(hn::Load(shorts, v0 + i) + hn::Load(shorts, v0 + half + i), shorts, both + i);
  });
  return {{t1, both, in.matrix_headroom, in.vector_headroom - 1},
          {steps - half, v0 + half, in.matrix_headroom - 1, in.vector_headroom},
          {steps, v0, in.matrix_headroom - 1, in.vector_headroom}};
}

// For a size of Side vectors times a power of two. It takes 6 * size digits of scratch.
template <int Side>
HWY_NOINLINE void product(std::int32_t* sums, const Block& in, int size, std::int16_t* scratch) {
  constexpr int least = Side * lanes;
  const int half = size / 2;
  std::int32_t* below = sums + half;
  auto* spare = reinterpret_cast<std::int32_t*>(scratch + 4 * half);
  std::int16_t* rest = scratch + 6 * half;
  if (size == least) {
    schoolbook<Side, 0>(sums, nullptr, in.diagonals, in.vector);
  } else if (in.matrix_headroom == 0 || in.vector_headroom == 0) {  // four products, then
    for (const int row : {0, half}) {
      Block part = in;
      part.diagonals += row;
      product<Side>(spare, part, half, rest);
      part.diagonals -= half;
      part.vector += half;
      product<Side>(sums + row, part, half, rest);
      each_vector<Side>(ints, half, [&](int i) HWY_ATTR {
        hn::Store(hn::Load(ints, spare + i) + hn::Load(ints, sums + row + i), ints, sums + row + i);
      });
    }
  } else if (half == least) {
    const auto [shared, top, bottom] = split<Side>(in, least, scratch);
    schoolbook<Side, 0>(sums, nullptr, shared.diagonals, shared.vector);
    schoolbook<Side, 1>(below, sums, bottom.diagonals, bottom.vector);
    schoolbook<Side, -1>(sums, sums, top.diagonals, top.vector);
  } else {
    const auto [shared, top, bottom] = split<Side>(in, half, scratch);
    product<Side>(spare, shared, half, rest);
    product<Side>(sums, top, half, rest);
    product<Side>(below, bottom, half, rest);
    each_vector<2 * Side>(ints, half, [&](int i) HWY_ATTR {
      const Ints common = hn::Load(ints, spare + i);
      hn::Store(common - hn::Load(ints, sums + i), ints, sums + i);
      hn::Store(common + hn::Load(ints, below + i), ints, below + i);
    });
  }
}

// As ring::limb_of.
HWY_INLINE Shorts load_digits(const std::int32_t* from, int limb) {
  Ints low = hn::Load(ints, from);
  Ints high = hn::Load(ints, from + lanes / 2);
  if (limb != 0) {
    low = hn::ShiftRight<16>(low + hn::Set(ints, 0x8000));
    high = hn::ShiftRight<16>(high + hn::Set(ints, 0x8000));
  }
  return hn::ConcatEven(shorts, hn::BitCast(shorts, high), hn::BitCast(shorts, low));
}

}  // namespace

void multiply(std::int32_t* out, const Operands& in, Digit of_matrix, Digit of_vector,
              std::int16_t* scratch) {
  const int n = in.n;
  const int size = padded_size(n);
  const int used = (n + lanes - 1) / lanes * lanes;
  auto* sums = reinterpret_cast<std::int32_t*>(scratch);
  std::int16_t* vector = scratch + 2 * size;
  std::int16_t* diagonals = vector + 2 * size;
  std::fill(vector + used, diagonals - n, 0);
  std::fill(diagonals + used, diagonals + size, 0);
  for (int i = 0; i < used; i += lanes) {
    hn::StoreU(load_digits(in.upper + i, of_matrix.limb), shorts, diagonals + i - n);
    hn::Store(hn::Reverse2(shorts, load_digits(in.vector + i, of_vector.limb)), shorts, vector + i);
  }
  for (int i = 0; i < used; i += lanes) {
    hn::Store(load_digits(in.lower + i, of_matrix.limb), shorts, diagonals + i);
  }

  const Block whole{diagonals, vector, of_matrix.headroom, of_vector.headroom};
  const auto whole_product = size % 3 == 0 ? product<3> : (size % 5 == 0 ? product<5> : product<4>);
  whole_product(sums, whole, size, diagonals + size);

  const int excess = in.bits <= 16 ? 16 : 0;  // of bits that wrapping digits may have spoilt
  const auto read = [&](int i) HWY_ATTR {
    return hn::ShiftRightSame(hn::ShiftLeftSame(hn::Load(ints, sums + i), excess), excess);
  };
  for (int i = 0; i < used; i += lanes) {
    hn::StoreInterleaved2(read(i), read(i + lanes / 2), ints, out + i);
  }
  std::fill(out + n, out + in.capacity, 0);
}

}  // namespace latcrypt::simd::HWY_NAMESPACE::toeplitz
HWY_AFTER_NAMESPACE();
#endif
