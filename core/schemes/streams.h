// The streams and samplers of latcrypt's own instantiations (docs/instantiations.md).
#pragma once

#include <cstdint>
#include <string_view>

#include "core/primitives/bound.h"
#include "core/primitives/salsa.h"
#include "core/primitives/sponge_stage.h"
#include "core/primitives/team.h"
#include "core/ring/modulus.h"

namespace latcrypt::streams {

// What the input of the stream X(label, data) has before its data.
struct Label {
  std::uint8_t bytes[40]{};
  int size = 0;

  constexpr Label(std::string_view set, std::string_view label) {
    for (const std::string_view part :
         {std::string_view("latcrypt/1/"), set, std::string_view("/"), label}) {
      for (const char c : part) {
        bytes[size++] = static_cast<std::uint8_t>(c);
      }
    }
    bytes[size++] = 0;
  }
};

// label || first || second, with any alignment, as the input of a sponge stage.
struct Input {
  const Label* label;
  const std::uint8_t* first;
  int first_size;
  int second_size = 0;
  const std::uint8_t* second = nullptr;

  [[nodiscard]] LC_HD int words() const { return (label->size + first_size + second_size) / 8 + 1; }

  [[nodiscard]] LC_HD std::uint64_t word(int n) const {
    const int start = 8 * n - label->size;
    if (start >= 0 && start + 8 <= first_size) {
      return load_unaligned(first + start);
    }
    std::uint64_t word = 0;
    LC_ROLLED
    for (int at = start; at < start + 8 && at <= first_size + second_size; ++at) {
      const int past = at - first_size;
      const std::uint8_t byte = at < 0               ? label->bytes[at + label->size]
                                : past < 0           ? first[at]
                                : past < second_size ? second[past]
                                                     : keccak::shake_suffix;
      word |= std::uint64_t{byte} << 8 * (at - start);
    }
    return word;
  }
};

// Feeds a stream's bytes, Bytes at a time, to a sampler with offer(value) and done().
template <int Bytes, class Sampler>
struct Feeding {
  Sampler sampler;

  template <int Rate, class Squeezed>
  LC_HD bool take(const Squeezed& block) {
    LC_DEVICE_UNROLL
    for (int word = 0; word < Rate; ++word) {
      std::uint64_t bits = block[word];
      LC_ROLLED
      for (int i = 0; i < 8 / Bytes && !sampler.done(); ++i, bits >>= 8 * Bytes) {
        sampler.offer(static_cast<std::int32_t>(bits & ((1U << 8 * Bytes) - 1)));
      }
    }
    return sampler.done();
  }
};

// Five digits from each byte below 243. It writes up to four more than are wanted.
struct Trits {
  std::int8_t* to;
  int wanted;

  [[nodiscard]] LC_HD bool done() const { return wanted <= 0; }

  LC_HD void offer(std::int32_t byte) {
    // Public: a rejected byte says nothing about the accepted ones.
    if (ct::declassify(byte < 243)) {
      LC_UNROLL
      for (int i = 0; i < 5; ++i) {
        const std::int32_t rest = byte * 171 >> 9;
        const std::int32_t digit = byte - 3 * rest;
        to[i] = static_cast<std::int8_t>(digit - 3 * (digit >> 1));
        byte = rest;
      }
      to += 5;
      wanted -= 5;
    }
  }
};

// Uniform numbers in [-bound, bound], from the words of Salsa20.
class Box {
 public:
  constexpr explicit Box(std::int32_t bound)
      : bound_(bound),
        range_(2 * bound + 1),
        half_excess_(static_cast<std::int32_t>((1LL << 31) % (2 * bound + 1))),
        excess_(static_cast<std::uint32_t>((1LL << 32) % (2 * bound + 1))) {}

  [[nodiscard]] LC_HD std::int32_t bound() const { return bound_; }

  // The `count` numbers after the first `skipped`, which fill whole blocks, and then zeros. Returns
  // this lane's mask of whether the attempt is void.
  template <class Team, int N>
  LC_HD std::int32_t draw(Team team, Share<Team, N>& out, int count, const std::uint8_t* key,
                          std::uint32_t attempt, int skipped = 0) const {
    // A lone thread makes eight blocks side by side, so that its loops become vectors.
    constexpr int lanes = Team::size == 1 ? 8 : 1;
    constexpr int run = lanes * salsa::block_words;
    static_assert(N % run == 0);
    Board<Team, N> words{team};
    spread(team, (count + run - 1) / run, [&](int part) {
      std::uint32_t blocks[salsa::block_words][lanes];
      salsa::blocks(blocks, key, attempt,
                    static_cast<std::uint32_t>(skipped / salsa::block_words + part * lanes));
      for (int lane = 0; lane < lanes; ++lane) {
        LC_UNROLL
        for (int i = 0; i < salsa::block_words; ++i) {
          words[part * run + lane * salsa::block_words + i] =
              static_cast<std::int32_t>(blocks[i][lane]);
        }
      }
    });
    std::int32_t is_void = 0;
    team.template each<N>([&](At i) {
      out[i] = 0;
      if (i.index < count) {
        const std::int32_t word = words[i.index];
        is_void |= word & ~static_cast<std::int32_t>(static_cast<std::uint32_t>(word) +
                                                     excess_);  // a carry
        out[i] = range_.reduce(range_.reduce(word ^ INT32_MIN) + half_excess_) - bound_;
      }
    });
    team.sync();
    return ct::negative(is_void);
  }

 private:
  std::int32_t bound_;
  ring::Modulus range_;
  std::int32_t half_excess_;  // 2^31 modulo the range
  std::uint32_t excess_;      // 2^32 modulo the range
};

// Coefficients of `width` bits, least significant first. Those from `count` on are 0,
// and there is at least one of them.
template <class Team, int N>
LC_HD void pack_bits(Team team, std::uint8_t* to, const Share<Team, N>& poly, int count,
                     int width) {
  LC_BOUND(bound::in(width, 8, 25));
  Board<Team, N> values{team};
  team.template each<N>([&](At i) { values[i.index] = poly[i]; });
  team.sync();
  spread(team, (count * width + 7) / 8, [&](int byte) {
    const int i = 8 * byte / width;
    const std::int64_t both = values[i] | std::int64_t{values[i + 1]} << width;
    to[byte] = static_cast<std::uint8_t>(both >> (8 * byte - i * width));
  });
}

// Those of the last byte, which must be 0.
LC_HD std::int32_t spare_bits(const std::uint8_t* packed, int count, int width) {
  const int bits = count * width;
  return bits % 8 != 0 ? packed[bits / 8] >> bits % 8 : 0;
}

// Value number `index` of `width` bits. It reads only the bytes that hold it.
LC_HD std::int32_t field(const std::uint8_t* packed, int index, int width) {
  LC_BOUND(width <= 30);
  const int bit = index * width;
  const std::uint64_t bytes = load_partial(packed + bit / 8, (bit % 8 + width + 7) / 8);
  return static_cast<std::int32_t>(bytes >> bit % 8) & ((1 << width) - 1);
}

template <class Team, int N>
LC_HD void unpack_bits(Team team, Share<Team, N>& poly, const std::uint8_t* from, int count,
                       int width) {
  team.template each<N>([&](At i) { poly[i] = i.index < count ? field(from, i.index, width) : 0; });
}

}  // namespace latcrypt::streams
