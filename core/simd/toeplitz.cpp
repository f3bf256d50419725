// Lays a Toeplitz product out for hankel-inl.h: the diagonals in their order, and the vector
// backwards.
#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/toeplitz.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/hankel-inl.h"
#include "core/simd/toeplitz-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE::toeplitz {
namespace {

constexpr hn::ScalableTag<std::int32_t> ints;
using Ints = hn::Vec<decltype(ints)>;
constexpr int width = HWY_MAX_BYTES / 4;

// The low bits of the values that `read` gives from offset i on.
template <class T, class Read>
HWY_INLINE auto narrow(int i, Read read) {
  if constexpr (sizeof(T) == 4) {
    return read(i);
  } else {
    using Wide = hwy::MakeWide<T>;
    const hn::ScalableTag<T> d;
    const auto low = narrow<Wide>(i, read);
    const auto high = narrow<Wide>(i + HWY_MAX_BYTES / int{sizeof(Wide)}, read);
    return hn::ConcatEven(d, hn::BitCast(d, high), hn::BitCast(d, low));
  }
}

// As ring::limb_of.
HWY_INLINE Ints load_limb(const std::int32_t* from, int limb) {
  const Ints values = hn::Load(ints, from);
  return limb == 0 ? values : hn::ShiftRight<16>(values + hn::Set(ints, 0x8000));
}

template <class T, bool Fused>
void multiply_by(std::int32_t* out, const Operands& in, Digit of_matrix, Digit of_vector,
                 T* scratch) {
  using Kernel = hankel::Kernel<T, Fused>;
  using Word = typename Kernel::Word;
  constexpr auto digits = Kernel::digits;
  constexpr auto words = Kernel::words;
  constexpr int lanes = Kernel::lanes;
  constexpr int per_word = Kernel::per_word;
  constexpr std::int32_t bias = sizeof(T) == 1 ? byte_bound : 0;  // makes the matrix unsigned
  const int n = in.n;
  const int size = padded_size<T>(n);
  const int used = (n + lanes - 1) / lanes * lanes;
  auto* sums = reinterpret_cast<Word*>(scratch);
  T* vector = scratch + per_word * size + lanes;
  T* matrix = vector + size + lanes;
  T* lower = matrix + size;

  const auto entries = [&](const std::int32_t* from, int i) HWY_ATTR {
    return narrow<T>(i, [&](int at) HWY_ATTR {
      return load_limb(from + at, of_matrix.limb) + hn::Set(ints, bias);
    });
  };
  const auto clear = [&](T* from, const T* to) HWY_ATTR {
    for (; from < to; from += lanes) {
      auto zero = hn::Zero(digits);
      pin(zero);  // or the loop becomes a call
      hn::Store(zero, digits, from);
    }
  };
  clear(vector - lanes, vector + size - used);
  clear(vector + size, lower - n);
  clear(lower + used, lower + size);
  Ints total = hn::Zero(ints);
  for (int i = 0; i < used; i += lanes) {
    hn::StoreU(entries(in.upper, i), digits, lower + i - n);
    const auto backwards = narrow<T>(i, [&](int at) HWY_ATTR {
      const Ints values = load_limb(in.vector + used - width - at, of_vector.limb);
      total += values;
      return hn::Reverse(ints, values);
    });
    hn::Store(backwards, digits, vector + size - used + i);
  }
  for (int i = 0; i < used; i += lanes) {
    hn::Store(entries(in.lower, i), digits, lower + i);
  }

  const auto product = size % 3 == 0   ? Kernel::template product<3>
                       : size % 5 == 0 ? Kernel::template product<5>
                                       : Kernel::template product<4>;
  product(sums, {matrix, vector, of_matrix.headroom, of_vector.headroom}, size, lower + size);

  const auto biased =
      hn::Set(words, static_cast<Word>(hn::GetLane(hn::SumOfLanes(ints, total)) * bias));
  const int excess = in.bits <= 16 ? 16 : 0;  // of bits that wrapping digits may have spoilt
  for (int i = 0; i < used; i += lanes) {
    // The shifts have pushed the first columns into one more word.
    const auto row = [&](int p) HWY_ATTR {
      typename Kernel::Sums last;
      last.clear();
      last.add(hn::Load(digits, lower + i), Kernel::factors_at(vector, size, p));
      return hn::Load(words, sums + i + p * Kernel::width) + last.total() - biased;
    };
    const auto read = [&](int p) HWY_ATTR {
      return hn::ShiftRightSame(hn::ShiftLeftSame(row(p), excess), excess);
    };
    if constexpr (sizeof(Word) == 2) {
      const hn::Rebind<Word, decltype(ints)> half;
      const auto even = row(0);
      const auto odd = row(1);
      hn::StoreInterleaved2(hn::PromoteTo(ints, hn::LowerHalf(half, even)),
                            hn::PromoteTo(ints, hn::LowerHalf(half, odd)), ints, out + i);
      hn::StoreInterleaved2(hn::PromoteTo(ints, hn::UpperHalf(half, even)),
                            hn::PromoteTo(ints, hn::UpperHalf(half, odd)), ints,
                            out + i + 2 * width);
    } else if constexpr (per_word == 2) {
      hn::StoreInterleaved2(read(0), read(1), ints, out + i);
    } else {
      hn::StoreInterleaved4(read(0), read(1), read(2), read(3), ints, out + i);
    }
  }
  std::fill(out + n, out + in.capacity, 0);
}

}  // namespace

void multiply(std::int32_t* out, const Operands& in, Digit of_matrix, Digit of_vector,
              std::int16_t* scratch) {
  if (hankel::has_fused_sums()) {
    multiply_by<std::int16_t, hankel::may_fuse>(out, in, of_matrix, of_vector, scratch);
  } else {
    multiply_by<std::int16_t, false>(out, in, of_matrix, of_vector, scratch);
  }
}

bool multiply_bytes([[maybe_unused]] std::int32_t* out, [[maybe_unused]] const Operands& in,
                    [[maybe_unused]] std::int32_t term_bound,
                    [[maybe_unused]] std::int16_t* scratch) {
  [[maybe_unused]] constexpr Digit digit{0, 3};
  static_assert(byte_bound << digit.headroom <= INT8_MAX);
#if HWY_TARGET == HWY_AVX3
  if (hankel::has_fused_sums()) {
    multiply_by<std::int8_t, true>(out, in, digit, digit, reinterpret_cast<std::int8_t*>(scratch));
    return true;
  }
#elif HWY_TARGET == HWY_AVX2
  // If a row's sum fits a word, so do two of its terms: the bias makes them at most 16 times as
  // large, and Karatsuba's method under n / 64 times.
  if (in.n * term_bound <= INT16_MAX) {
    multiply_by<std::int8_t, false>(out, in, digit, digit, reinterpret_cast<std::int8_t*>(scratch));
    return true;
  }
#endif
  return false;
}

}  // namespace latcrypt::simd::HWY_NAMESPACE::toeplitz
HWY_AFTER_NAMESPACE();
#endif
