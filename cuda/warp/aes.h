// The warp's twin of core/primitives/aes.h (FIPS 197). A lane encrypts two blocks at a time, as
// eight columns. The S-box is computed on the bit planes of those 32 bytes, so there is no table.
#pragma once

#include <cstdint>

#include "core/primitives/aes.h"
#include "cuda/warp/team.h"

namespace latcrypt::warp {
namespace aes {

struct Words {
  std::uint32_t of[8];
};

// Exchanges the number of a word with the number of a bit within its byte.
LC_HD void transpose(Words& x) {
  LC_UNROLL
  for (int step = 1; step < 8; step *= 2) {
    const std::uint32_t mask = ~0U / ((1U << step) + 1);
    LC_UNROLL
    for (int i = 0; i < 8; ++i) {
      if ((i & step) == 0) {
        const std::uint32_t change = (x.of[i] >> step ^ x.of[i + step]) & mask;
        x.of[i] ^= change << step;
        x.of[i + step] ^= change;
      }
    }
  }
}

// Modulo x^8 + x^4 + x^3 + x + 1.
LC_HD Words reduce(std::uint32_t (&terms)[15]) {
  LC_UNROLL
  for (int i = 14; i >= 8; --i) {
    terms[i - 4] ^= terms[i];
    terms[i - 5] ^= terms[i];
    terms[i - 7] ^= terms[i];
    terms[i - 8] ^= terms[i];
  }
  return {{terms[0], terms[1], terms[2], terms[3], terms[4], terms[5], terms[6], terms[7]}};
}

LC_HD Words multiply(const Words& a, const Words& b) {
  std::uint32_t terms[15] = {};
  LC_UNROLL
  for (int i = 0; i < 64; ++i) {
    terms[i / 8 + i % 8] ^= a.of[i / 8] & b.of[i % 8];
  }
  return reduce(terms);
}

LC_HD Words square(const Words& a) {
  std::uint32_t terms[15] = {};
  LC_UNROLL
  for (int i = 0; i < 8; ++i) {
    terms[2 * i] = a.of[i];
  }
  return reduce(terms);
}

// Section 5.1.1: the power 254, and an affine map.
LC_HD void substitute(Words& x) {
  transpose(x);
  const Words x2 = square(x);
  const Words x3 = multiply(x2, x);
  const Words x12 = square(square(x3));
  const Words x240 = square(square(square(square(multiply(x12, x3)))));
  const Words inverse = multiply(x240, multiply(x12, x2));
  LC_UNROLL
  for (int i = 0; i < 8; ++i) {
    const std::uint32_t* b = inverse.of;
    x.of[i] = b[i] ^ b[(i + 4) % 8] ^ b[(i + 5) % 8] ^ b[(i + 6) % 8] ^ b[(i + 7) % 8] ^
              (0 - (0x63U >> i & 1));
  }
  transpose(x);
}

// Brings row r + rows of a column to row r.
LC_HD std::uint32_t lift(std::uint32_t column, int rows) {
  return funnel_shift(column, column, 8 * rows);
}

LC_HD std::uint32_t mix_column(std::uint32_t column) {
  const std::uint32_t pairs = column ^ lift(column, 1);
  const std::uint32_t doubled = (pairs & 0x7f7f7f7f) << 1 ^ (pairs >> 7 & 0x01010101) * 0x1b;
  return doubled ^ lift(column, 1) ^ lift(pairs, 2);
}

constexpr int rounds = 14;

struct Schedule {
  std::uint32_t words[4 * rounds + 4];

  LC_HD explicit Schedule(const std::uint8_t* key) {
    for (int i = 0; i < 8; ++i) {
      words[i] = load_word<std::uint32_t>(key + 4 * i);
    }
    LC_ROLLED
    for (int i = 8; i < 4 * rounds + 4; i += 4) {
      Words last{{words[i - 1]}};
      substitute(last);
      std::uint32_t word = i % 8 == 0 ? lift(last.of[0], 1) ^ 1U << (i / 8 - 1) : last.of[0];
      for (int j = i; j < i + 4; ++j) {
        word ^= words[j - 8];
        words[j] = word;
      }
    }
  }

  // Blocks 2 pair and 2 pair + 1 of the stream, for a pair below 128.
  [[nodiscard]] LC_HD Words stream(int pair) const {
    const auto counter = static_cast<std::uint32_t>(2 * pair) << 24;
    Words state{{words[0], words[1], words[2], words[3] ^ counter, words[0], words[1], words[2],
                 words[3] ^ counter ^ 1U << 24}};
    LC_ROLLED
    for (int round = 1; round <= rounds; ++round) {
      substitute(state);
      const Words old = state;
      LC_UNROLL
      for (int c = 0; c < 8; ++c) {
        std::uint32_t column = 0;
        LC_UNROLL
        for (int row = 0; row < 4; ++row) {
          column |= old.of[c / 4 * 4 + (c + row) % 4] & 0xffU << 8 * row;
        }
        state.of[c] = (round < rounds ? mix_column(column) : column) ^ words[4 * round + c % 4];
      }
    }
    return state;
  }
};

}  // namespace aes

template <int N>
LC_HD void expand_with_aes(Team team, Share<Team, N>& words, int count, const std::uint8_t* key) {
  static_assert(N <= 1024, "the counter has one byte");
  const aes::Schedule schedule(key);
  spread(team, (count + 7) / 8, [&](int pair) {
    const aes::Words blocks = schedule.stream(pair);
    LC_UNROLL
    for (int i = 0; i < 8; ++i) {
      team.exchange(8 * pair + i) = static_cast<std::int32_t>(blocks.of[i]);
    }
  });
  team.each<N>([&](At i) { words[i] = i.index < count ? team.exchange(i.index) : 0; });
  barrier();
}

}  // namespace latcrypt::warp
