// A Hankel matrix of 8-bit or 16-bit digits times a vector, with sums that wrap around in a word.
// Karatsuba's method makes three products of half the size out of one:
//
//   | H0 H1 | | v0 |   | (H0 + H1) v0 + H1 (v1 - v0) |
//   | H1 H2 | | v1 | = | (H1 + H2) v1 - H1 (v1 - v0) |
//
// The smallest are done by multiply-adds of whole words, with P digits in each. The P rows from k
// on, where P divides k, all take the matrix's words from k on, and shift the vector in its place:
//
//   row k + p = the sum of matrix[k + i] * vector[i - p - 1], for i from 0 to below the size.
//
// So a vector is read from -P on. The sums of a register's worth of rows lie in the order of p.
#if defined(LATCRYPT_SIMD_HANKEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_HANKEL_INL_H
#undef LATCRYPT_SIMD_HANKEL_INL_H
#else
#define LATCRYPT_SIMD_HANKEL_INL_H
#endif

#include <cstdint>
#include <type_traits>

#include "core/simd/team-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE::hankel {

// Nearly every processor with AVX-512 also multiplies and adds in one instruction.
constexpr bool may_fuse = HWY_TARGET == HWY_AVX3;

inline bool has_fused_sums() {
#if HWY_TARGET == HWY_AVX3
  return __builtin_cpu_supports("avx512vnni");
#else
  return false;
#endif
}

// Digits of 8 bits need x86, and those of the matrix count as unsigned. Unless they are Fused, a
// word has only 16 bits, and two products together must fit in one.
template <class T, bool Fused>
struct Kernel {
  static constexpr hn::ScalableTag<T> digits{};
  using Digits = hn::Vec<decltype(digits)>;
  using Word = std::conditional_t<Fused, std::int32_t, hwy::MakeWide<T>>;
  static constexpr hn::ScalableTag<Word> words{};
  using Words = hn::Vec<decltype(words)>;
  static constexpr int width = HWY_MAX_BYTES / sizeof(Word);
  static constexpr int per_word = sizeof(Word) / sizeof(T);
  static constexpr int lanes = width * per_word;

  struct Operands {
    const T* matrix;
    const T* vector;
    int matrix_headroom;  // how often it can double before the product goes wrong
    int vector_headroom;
  };

  // The sums of a register's worth of words.
  struct Sums {
    Words halves[2];

    // GCC compiles an implicit constructor for the baseline, which NEON's vectors then refuse.
    HWY_INLINE Sums() {}

    HWY_INLINE void clear() { halves[0] = halves[1] = hn::Zero(words); }

    HWY_INLINE void add(Digits entries, Digits factors) {
      if constexpr (sizeof(Word) == 2) {
        Words pairs;
        asm("vpmaddubsw %2, %1, %0" : "=v"(pairs.raw) : "v"(entries.raw), "v"(factors.raw));
        halves[0] += pairs;
        pin(halves[0]);
      } else if constexpr (!Fused) {
        halves[0] = hn::ReorderWidenMulAccumulate(words, entries, factors, halves[0], halves[1]);
        pin(halves[0]);
      } else if constexpr (per_word == 2) {
        asm("vpdpwssd %2, %1, %0" : "+v"(halves[0].raw) : "v"(entries.raw), "v"(factors.raw));
      } else {
        asm("vpdpbusd %2, %1, %0" : "+v"(halves[0].raw) : "v"(entries.raw), "v"(factors.raw));
      }
    }

    [[nodiscard]] HWY_INLINE Words total() const {
      if constexpr (sizeof(Word) == 2) {
        return halves[0];
      } else {
        return hn::RearrangeToOddPlusEven(halves[0], halves[1]);
      }
    }
  };

  // What the rows of phase p multiply by the word at i.
  HWY_INLINE static Digits factors_at(const T* vector, int i, int p) {
    const auto* word = reinterpret_cast<const std::uint8_t*>(vector + i - p - 1);
    return hn::BitCast(digits, hn::Set(words, load_word<Word>(word)));
  }

  // sums = the product + Sign * base. Columns that lie a register apart share their entries, so
  // P Side^2 products take 2 Side - 1 loads of the matrix.
  template <int Side, int Sign>
  HWY_NOINLINE static void schoolbook(Word* sums, const Word* base, const T* matrix,
                                      const T* vector) {
    // Intel's fused steps would wait for each other if there were under twelve sums.
    constexpr int parts = Fused && Side * per_word < 12 ? 2 : 1;
    constexpr int count = Side * per_word;
    Sums rows[parts][count];
    LC_UNROLL
    for (int k = 0; k < parts * count; ++k) {
      rows[k / count][k % count].clear();
    }
    LC_HOST_ROLLED
    for (int i = 0; i < lanes; i += per_word) {
      Digits entries[2 * Side - 1];
      LC_UNROLL
      for (int m = 0; m < Side; ++m) {
        LC_UNROLL
        for (int k = m == 0 ? 0 : Side - 1; k < Side; ++k) {
          entries[k + m] = hn::LoadU(digits, matrix + (k + m) * lanes + i);
          pin(entries[k + m]);
        }
        LC_UNROLL
        for (int p = 0; p < per_word; ++p) {
          const Digits factors = factors_at(vector, m * lanes + i, p);
          LC_UNROLL
          for (int k = 0; k < Side; ++k) {
            rows[(m + k) % parts][k * per_word + p].add(entries[k + m], factors);
          }
        }
      }
    }
    LC_UNROLL
    for (int k = 0; k < count; ++k) {
      Words row = rows[0][k].total();
      if constexpr (parts == 2) {
        row += rows[1][k].total();
      }
      if constexpr (Sign != 0) {
        const Words start = hn::Load(words, base + k * width);
        row = Sign > 0 ? row + start : row - start;
      }
      hn::Store(row, words, sums + k * width);
    }
  }

  // Calls f on every Step-th offset below `count`, which is a multiple of Unroll steps.
  template <int Unroll, int Step, class F>
  HWY_INLINE static void each_register(int count, F f) {
    for (int i = 0; i < count; i += Unroll * Step) {
      LC_UNROLL
      for (int k = 0; k < Unroll; ++k) {
        f(i + k * Step);
      }
    }
  }

  // The operands of Karatsuba's three products.
  struct Thirds {
    Operands shared;
    Operands top;
    Operands bottom;
  };

  // They take 4 * half + lanes digits of scratch. H0 + H1 and H1 + H2 are parts of one array.
  template <int Side>
  HWY_INLINE static Thirds split(const Operands& in, int half, T* scratch) {
    const T* matrix = in.matrix;
    const T* vector = in.vector;
    T* both = scratch;
    T* step = scratch + 3 * half + lanes;
    const auto subtract = [&](int i) HWY_ATTR {
      const Digits v0 = hn::Load(digits, vector + i);
      hn::Store(hn::Load(digits, vector + half + i) - v0, digits, step + i);
    };
    subtract(-lanes);
    each_register<Side, lanes>(half, [&](int i) HWY_ATTR {
      const auto at = [&](int part) HWY_ATTR { return hn::Load(digits, matrix + part * half + i); };
      const Digits parts[4] = {at(0), at(1), at(2), at(3)};
      LC_UNROLL
      for (int k = 0; k < 3; ++k) {
        hn::Store(parts[k] + parts[k + 1], digits, both + k * half + i);
      }
      subtract(i);
    });
    return {{matrix + half, step, in.matrix_headroom, in.vector_headroom - 1},
            {both, vector, in.matrix_headroom - 1, in.vector_headroom},
            {both + half, vector + half, in.matrix_headroom - 1, in.vector_headroom}};
  }

  // For a size of Side registers times a power of two. It takes under (4 + P) * size digits of
  // scratch.
  template <int Side>
  HWY_NOINLINE static void product(Word* sums, const Operands& in, int size, T* scratch) {
    constexpr int least = Side * lanes;
    const int half = size / 2;
    Word* below = sums + half;
    auto* spare = reinterpret_cast<Word*>(scratch + 4 * half + lanes);
    T* rest = scratch + (4 + per_word) * half + lanes;
    if (size == least) {
      schoolbook<Side, 0>(sums, nullptr, in.matrix, in.vector);
    } else if (in.matrix_headroom == 0 || in.vector_headroom == 0) {  // four products, then
      for (const int row : {0, half}) {
        Operands part = in;
        part.matrix += row;
        product<Side>(spare, part, half, rest);
        part.matrix += half;
        part.vector += half;
        product<Side>(sums + row, part, half, rest);
        each_register<Side, width>(half, [&](int i) HWY_ATTR {
          Word* to = sums + row + i;
          hn::Store(hn::Load(words, spare + i) + hn::Load(words, to), words, to);
        });
      }
    } else if (half == least) {
      const auto [shared, top, bottom] = split<Side>(in, least, scratch);
      schoolbook<Side, 0>(sums, nullptr, shared.matrix, shared.vector);
      schoolbook<Side, -1>(below, sums, bottom.matrix, bottom.vector);
      schoolbook<Side, 1>(sums, sums, top.matrix, top.vector);
    } else {
      const auto [shared, top, bottom] = split<Side>(in, half, scratch);
      product<Side>(spare, shared, half, rest);
      product<Side>(sums, top, half, rest);
      product<Side>(below, bottom, half, rest);
      each_register<2 * Side, width>(half, [&](int i) HWY_ATTR {
        const Words common = hn::Load(words, spare + i);
        hn::Store(hn::Load(words, sums + i) + common, words, sums + i);
        hn::Store(hn::Load(words, below + i) - common, words, below + i);
      });
    }
  }
};

}  // namespace latcrypt::simd::HWY_NAMESPACE::hankel
HWY_AFTER_NAMESPACE();
#endif
#endif
