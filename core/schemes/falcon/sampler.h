// SamplerZ (Algorithms 12 to 15), one try at a time and without a branch. How many tries a sample
// takes, and how many bytes each, is independent of its centre, its width and its value (Howe,
// Prest, Ricosset and Rossi, "Isochronous Gaussian sampling", 2020). The integer arithmetic is as
// Thomas Pornin has it ("New efficient, constant-time implementations of Falcon", 2019).
#pragma once

#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/ct.h"
#include "core/primitives/words.h"
#include "core/schemes/falcon/noise.h"
#include "core/schemes/falcon/params.h"

namespace latcrypt::falcon {

struct SamplerTables {
  // Table 3.1: 2^72 times the chance that the base sample exceeds i, in two halves of 36 bits.
  std::int64_t high[18];
  std::int64_t low[18];
  // Algorithm 13: 2^63 times the coefficients of a polynomial close to exp(-x), signs aside.
  // It is from FACCT, by Zhao, Steinfeld and Sakzad.
  std::uint64_t exponential[13];
};

LC_TABLE SamplerTables sampler_tables = {
    {0xa3f7f42ed, 0x54d32b181, 0x227dcdd09, 0xad175437, 0x295846ca, 0x774ac75, 0x1024dd5, 0x1a1ffd,
     0x1f80d, 0x1c3f, 0x12c, 0x9, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0},
    {0x3ac391802, 0xf3f7ddb82, 0x34829c1ff, 0x7c7994ae4, 0xef33f1f6f, 0x4ed74bd5f, 0x42b776ae4,
     0xc65ad63da, 0x88a7b6428, 0xdb2040c69, 0xf24d031fb, 0x49f8b091f, 0x3665da998, 0xebf6ebb,
     0x2f5d7e, 0x7098, 0xc6, 0x1},
    {0x00000004741183a3, 0x00000036548cfc06, 0x0000024fdcbf140a, 0x0000171d939de045,
     0x0000d00cf58f6f84, 0x000680681cf796e3, 0x002d82d8305b0fea, 0x011111110e066fd0,
     0x0555555555070f00, 0x155555555581ff00, 0x400000000002b400, 0x7fffffffffff4800,
     0x8000000000000000}};

// Algorithm 12, on the number low + top * 2^64.
LC_HD std::int64_t base_sample(std::uint64_t low, std::uint64_t top) {
#if defined(__CUDA_ARCH__)
  // A chain of borrows takes half the instructions that 64-bit signs do.
  std::int32_t minus_count = 0;
  LC_UNROLL
  for (int i = 0; i < 18; ++i) {
    const auto high = static_cast<std::uint64_t>(sampler_tables.high[i]);
    asm("{ .reg .u64 d; .reg .u32 e; sub.cc.u64 d, %1, %2; subc.cc.u32 e, %3, %4; "
        "subc.s32 %0, %0, 0; }"
        : "+r"(minus_count)
        : "l"(low), "l"(high << 36 | static_cast<std::uint64_t>(sampler_tables.low[i])),
          "r"(static_cast<std::uint32_t>(top)), "r"(static_cast<std::uint32_t>(high >> 28)));
  }
  return -minus_count;
#else
  const auto low_half = static_cast<std::int64_t>(low & ((std::uint64_t{1} << 36) - 1));
  const auto high_half = static_cast<std::int64_t>(low >> 36 | top << 28);
  std::int64_t count = 0;
  for (int i = 0; i < 18; ++i) {
    count -=
        (high_half - sampler_tables.high[i] + ((low_half - sampler_tables.low[i]) >> 63)) >> 63;
  }
  return count;
#endif
}

// 2^64 x, for x in [0, 1).
LC_HD std::uint64_t to_fixed(Real x) {
  return static_cast<std::uint64_t>(truncate(x * 0x1p63)) << 1;
}

// Algorithms 13 and 14: about 2^64 scale exp(-x), for x >= 0 and a scale from to_fixed.
LC_HD std::uint64_t threshold(Real x, std::uint64_t scale) {
  const std::int64_t halvings = truncate(x * 1.4426950408889634073599246810);
  const std::uint64_t rest = to_fixed(x - real(halvings) * 0.69314718055994530941723212146);
  std::uint64_t y = sampler_tables.exponential[0];
  LC_UNROLL
  for (int i = 1; i < 13; ++i) {
    y = sampler_tables.exponential[i] - multiply_high(rest, y);
  }
  return (2 * multiply_high(scale, y) - 1) >> ((halvings | (63 - halvings) >> 63) & 63);
}

// The 18 bytes from `at` on, in an aligned array that has some more.
LC_HD void read_noise(std::uint64_t (&words)[3], const std::uint8_t* bytes, int at) {
#if defined(__CUDA_ARCH__)
  const int shift = at % 8 * 8;
  std::uint64_t low = load_word<std::uint64_t>(bytes + at / 8 * 8);
  LC_UNROLL
  for (int i = 0; i < 3; ++i) {
    // No two threads share a line of the cache, so a load that few of them need is worth skipping.
    const std::uint64_t high =
        i < 2 || at % 8 == 7 ? load_word<std::uint64_t>(bytes + at / 8 * 8 + 8 * (i + 1)) : 0;
    words[i] = low >> shift | high << 1 << (63 - shift);
    low = high;
  }
#else
  std::memcpy(words, bytes + at, sizeof words);
#endif
}

// One sample in the making.
struct Sample {
  std::int64_t whole;  // of the centre
  Real fraction;
  Real half_precision;  // 1 / (2 sigma^2)
  std::uint64_t scale;  // sigma_min / sigma
  std::int64_t value;

  LC_HD void aim(Real centre, Real inverse_sigma, double sigma_min) {
    LC_BOUND(inverse_sigma.value * sigma_min < 1 && inverse_sigma.value * sigma_max > 1);
    whole = floor(centre);
    fraction = centre - real(whole);
    half_precision = inverse_sigma * inverse_sigma * 0.5;
    scale = to_fixed(inverse_sigma * sigma_min);
  }

  // One round of Algorithm 15 on the noise from `position`, which it advances. Says whether `value`
  // is accepted.
  LC_HD bool offer(const std::uint8_t* noise, int& position) {
    if (position % buffer_size >= buffer_size - 9) {
      position += buffer_size - position % buffer_size;
    }
    std::uint64_t words[3];
    read_noise(words, noise, position);
    const std::int64_t z0 = base_sample(words[0], words[1] & 255);
    const auto b = static_cast<std::int64_t>(words[1] >> 8 & 1);
    const std::int64_t z = b + (2 * b - 1) * z0;
    const Real distance = real(z) - fraction;
    const Real x = distance * distance * half_precision -
                   real(z0 * z0) * 0.150865048875372721532312163019;  // 1 / (2 sigma_max^2)
    value = whole + z;

    // The comparison uses bytes from the top, up to the first that differs.
    const std::uint64_t uniform = swap_bytes(words[1] >> 16 | words[2] << 48);
    const std::uint64_t limit = threshold(x, scale);
    // Public, like the verdict: each byte is equal with chance 1/256 whatever the limit.
    position += 11 + ct::declassify(leading_zeros((uniform ^ limit) | 1) / 8);
    return ct::declassify(uniform < limit);
  }
};

// The two samples of a leaf, one after the other.
struct SamplePair {
  Sample parts[2];
  int accepted;

  // Says whether both are done.
  LC_HD bool offer(const std::uint8_t* noise, int& position) {
#if defined(__CUDA_ARCH__)  // where an index would take them out of the registers
    const bool first = accepted == 0;
    Sample part = parts[1];
    part.whole = first ? parts[0].whole : part.whole;
    part.fraction.value = first ? parts[0].fraction.value : part.fraction.value;
    accepted += part.offer(noise, position);
    parts[0].value = first ? part.value : parts[0].value;
    parts[1].value = part.value;
#else
    accepted += parts[accepted].offer(noise, position) ? 1 : 0;
#endif
    return accepted == 2;
  }
};

}  // namespace latcrypt::falcon
