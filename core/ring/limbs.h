// Large public numbers, one in each lane of a back end. A type L says how it computes:
//   L::lanes, L::bits        how many numbers side by side, and the bits of a limb: 52 or 26
//   L::Limb, L::Sum          a limb of each lane, and 64 bits of each
//   L::multiply_add(low, high, a, b)   adds a b to low + 2^bits high, divided as it likes
//   L::apart(f)              calls f, compiled once and for that back end
// Limbs leave bits to spare, so that products add up without carries. Nothing here is
// constant-time.
#pragma once

#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/outlined.h"
#include "core/primitives/words.h"

namespace latcrypt::ring {

constexpr int stored_bits = 52;
constexpr std::uint64_t stored_mask = (std::uint64_t{1} << stored_bits) - 1;

// A GPU thread, whose multiplier takes 32 bits.
struct HalfLimbs {
  using Limb = std::uint32_t;
  using Sum = std::uint64_t;
  static constexpr int lanes = 1;
  static constexpr int bits = stored_bits / 2;

  LC_HD static void multiply_add(Sum& low, Sum& /*high*/, const Limb& a, const Limb& b) {
    low += Sum{a} * b;
  }
  template <class F>
  LC_SHARED static void apart(const F& f) {
    f();
  }
};

// The portable twin of one lane of AVX-512 IFMA.
struct WholeLimbs {
  using Limb = std::uint64_t;
  using Sum = std::uint64_t;
  static constexpr int lanes = 1;
  static constexpr int bits = stored_bits;

  LC_HD static void multiply_add(Sum& low, Sum& high, const Limb& a, const Limb& b) {
    low += a * b & stored_mask;
    high += multiply_high(a << (64 - bits), b);
  }
  template <class F>
  LC_SHARED static void apart(const F& f) {
    f();
  }
};

// One number as every back end keeps it: limbs of 52 bits, the least first.
template <int Words>
struct Stored {
  std::uint64_t limb[Words];

  // Both take `size` big-endian bytes, a multiple of 8.
  LC_HD static Stored from_bytes(const std::uint8_t* bytes, int size) {
    const auto word = [&](int i) {
      return 8 * i < size ? swap_bytes(load_unaligned(bytes + size - 8 - 8 * i)) : 0;
    };
    Stored number;
    for (int i = 0; i < Words; ++i) {
      const int at = i * stored_bits / 64;
      const int shift = i * stored_bits % 64;
      number.limb[i] = (word(at) >> shift | word(at + 1) << 1 << (63 - shift)) & stored_mask;
    }
    return number;
  }

  // `bytes` is aligned for words.
  LC_HD void to_bytes(std::uint8_t* bytes, int size) const {
    for (int i = 0; 8 * i < size; ++i) {
      store_word(bytes + size - 8 - 8 * i,
                 swap_bytes(bits_from(64 * i, 32) | bits_from(64 * i + 32, 32) << 32));
    }
  }

  // `count` is at most 52.
  [[nodiscard]] LC_HD std::uint64_t bits_from(int first, int count) const {
    const int at = first / stored_bits;
    const int shift = first % stored_bits;
    const std::uint64_t next = at + 1 < Words ? limb[at + 1] : 0;
    return (limb[at] >> shift | next << (stored_bits - shift)) & ((std::uint64_t{1} << count) - 1);
  }
};

// The limb whose lane i is value(i).
template <class L, class F>
LC_HD typename L::Limb by_lane(const F& value) {
  if constexpr (L::lanes == 1) {
    return static_cast<typename L::Limb>(value(0));
  } else {
    typename L::Limb limb{};
    LC_UNROLL
    for (int lane = 0; lane < L::lanes; ++lane) {
      limb[lane] = value(lane);
    }
    return limb;
  }
}

template <class L, class Word>
LC_HD std::uint64_t lane_of(const Word& word, int lane) {
  if constexpr (L::lanes == 1) {
    return word;
  } else {
    return word[lane];
  }
}

template <class L, class Word>
LC_HD bool any_lane(const Word& word) {
  std::uint64_t any = 0;
  for (int lane = 0; lane < L::lanes; ++lane) {
    any |= lane_of<L>(word, lane);
  }
  return any != 0;
}

// A number below R = 2^(52 Words) in each lane, with no limb over its bits. A mask is a Limb that
// has all bits or none in each lane.
template <class L, int Words>
struct Number {
  using Limb = typename L::Limb;
  static constexpr int parts = stored_bits / L::bits;
  static constexpr int size = Words * parts;

  alignas(sizeof(Limb)) Limb limb[size];

  LC_HD static Limb all_lanes(std::uint64_t value) {
    return by_lane<L>([value](int /*lane*/) { return value; });
  }
  LC_HD static Limb limb_mask() { return all_lanes((std::uint64_t{1} << L::bits) - 1); }

  LC_HD static Number power_of_two(int exponent) {
    Number number{};
    number.limb[exponent / L::bits] = all_lanes(std::uint64_t{1} << exponent % L::bits);
    return number;
  }

  // Lane i is *stored(i).
  template <class F>
  LC_HD static Number gather(const F& stored) {
    const Stored<Words>* from[L::lanes];
    for (int lane = 0; lane < L::lanes; ++lane) {
      from[lane] = stored(lane);
    }
    Number number;
    for (int i = 0; i < Words; ++i) {
      if constexpr (L::lanes == 1) {
        for (int part = 0; part < parts; ++part) {
          number.limb[parts * i + part] =
              static_cast<Limb>(from[0]->limb[i] >> part * L::bits) & limb_mask();
        }
      } else {
        const Limb whole = by_lane<L>([&](int lane) { return from[lane]->limb[i]; });
        for (int part = 0; part < parts; ++part) {
          number.limb[parts * i + part] = whole >> part * L::bits & limb_mask();
        }
      }
    }
    return number;
  }

  LC_HD static Number broadcast(const Stored<Words>& stored) {
    return gather([&](int /*lane*/) { return &stored; });
  }

  // Lane i is the `length` big-endian bytes at bytes(i).
  template <class F>
  LC_HD static Number from_bytes(int length, const F& bytes) {
    Stored<Words> stored[L::lanes];
    for (int lane = 0; lane < L::lanes; ++lane) {
      stored[lane] = Stored<Words>::from_bytes(bytes(lane), length);
    }
    return gather([&](int lane) { return stored + lane; });
  }

  [[nodiscard]] LC_HD Stored<Words> stored(int lane) const {
    Stored<Words> out{};
    for (int i = 0; i < size; ++i) {
      out.limb[i / parts] |= lane_of<L>(limb[i], lane) << i % parts * L::bits;
    }
    return out;
  }

  // Modulo R, and with b only in the lanes of the mask.
  LC_HD void set_sum(const Number& a, const Number& b, const Limb& mask = ~Limb{}) {
    Limb carry{};
    for (int i = 0; i < size; ++i) {
      carry += a.limb[i] + (b.limb[i] & mask);
      limb[i] = carry & limb_mask();
      carry >>= L::bits;
    }
  }
  LC_HD void add(const Number& b, const Limb& mask = ~Limb{}) { set_sum(*this, b, mask); }

  // Modulo R, by adding the complement and 1. Returns the mask of the lanes that borrowed.
  LC_HD Limb set_difference(const Number& a, const Number& b) {
    Limb carry = all_lanes(1);
    for (int i = 0; i < size; ++i) {
      carry += a.limb[i] + (b.limb[i] ^ limb_mask());
      limb[i] = carry & limb_mask();
      carry >>= L::bits;
    }
    return carry - 1;
  }

  // Becomes `other` in the lanes of the mask.
  LC_HD void take(const Number& other, const Limb& mask) {
    for (int i = 0; i < size; ++i) {
      limb[i] ^= (limb[i] ^ other.limb[i]) & mask;
    }
  }

  // These three return masks.
  [[nodiscard]] LC_HD Limb is_below(const Number& other) const {
    Number difference;
    return difference.set_difference(*this, other);
  }
  [[nodiscard]] LC_HD Limb equals(const Number& other) const {
    Limb differences{};
    for (int i = 0; i < size; ++i) {
      differences |= limb[i] ^ other.limb[i];
    }
    return ((differences + limb_mask()) >> L::bits) - 1;
  }
  [[nodiscard]] LC_HD Limb is_zero() const { return equals({}); }
};

// The items that the lanes of one thread have. Lanes past the last item repeat it.
template <class L>
struct LaneItems {
  std::uint32_t group;
  std::uint32_t count;  // of all groups together

  LC_HD static std::uint32_t groups(std::uint32_t items) {
    return (items + L::lanes - 1) / L::lanes;
  }

  LC_HD std::uint32_t operator[](int lane) const {
    const std::uint32_t item = group * L::lanes + static_cast<std::uint32_t>(lane);
    return item < count ? item : count - 1;
  }
};

}  // namespace latcrypt::ring
