// The team (core/primitives/team.h) of one warp, and its twin of core/primitives/packing.h.
// Slot j of lane t holds coefficient t + 32 j, so loads and stores of whole polynomials coalesce.
#pragma once

#include <cstdint>

#include "core/primitives/team.h"
#include "core/primitives/words.h"
#include "cuda/warp/instructions.h"

namespace latcrypt::warp {

// A warp's shared memory, through which lanes trade up to N coefficients. Four words of padding
// after every 32 keep the NTT's patterns off each other's banks.
template <int N>
struct alignas(16) Exchange {
  std::int32_t words[N + N / 8];
};

struct Team {
  static constexpr int size = 32;
  static constexpr int alignment = 4;

  int own_lane;
  std::int32_t* exchange_words;

  // Whoever uses the exchange ends with a barrier.
  [[nodiscard]] LC_HD std::int32_t& exchange(int index) const {
    return exchange_words[index + 4 * (index >> 5)];
  }

  template <int N, class F>
  LC_HD void each(F f) const {
    LC_UNROLL
    for (int slot = 0; slot < N / size; ++slot) {
      f(At{own_lane + size * slot, slot});
    }
  }

  [[nodiscard]] LC_HD int lane() const { return own_lane; }
  LC_HD void sync() const { barrier(); }
  [[nodiscard]] LC_HD bool any(std::int32_t mask) const { return vote_any(mask != 0); }
  LC_HD std::uint32_t claim(std::uint32_t* counter) const { return atomic_increment(counter); }

  [[nodiscard]] LC_HD std::int32_t sum(std::int32_t value) const {
    LC_UNROLL
    for (int mask = 1; mask < size; mask *= 2) {
      value += shuffle_xor(value, mask);
    }
    return value;
  }
};

// Each lane assembles whole words of output.
template <int Bits, int N>
LC_HD void pack(Team team, std::uint8_t* to, const Share<Team, N>& poly) {
  constexpr int words = N * Bits / 32;
  constexpr int most_per_word = 32 % Bits == 0 ? 32 / Bits : 32 / Bits + 2;
  team.each<N>([&](At i) { team.exchange(i.index) = poly[i]; });
  barrier();
  LC_UNROLL
  for (int start = 0; start < words; start += Team::size) {
    const int word = start + team.lane();
    if (word < words) {
      const int first = 32 * word / Bits;
      const int skipped = 32 * word % Bits;
      std::uint32_t bits = static_cast<std::uint32_t>(team.exchange(first)) >> skipped;
      LC_UNROLL
      for (int i = 1; i < most_per_word; ++i) {
        if (i * Bits - skipped < 32) {
          bits |= static_cast<std::uint32_t>(team.exchange(first + i)) << (i * Bits - skipped);
        }
      }
      store_word(to + 4 * word, bits);
    }
  }
  barrier();
}

// Reads only the aligned words that hold some of the input, which itself may start anywhere.
template <int Bits, int N>
LC_HD void unpack(Team team, Share<Team, N>& poly, const std::uint8_t* from) {
  const auto misalignment = static_cast<int>(reinterpret_cast<std::uintptr_t>(from) % 4);
  const int first_bit = 8 * misalignment + Bits * team.lane();
  const std::uint8_t* first_word = from - misalignment + first_bit / 32 * 4;
  const int shift = first_bit % 32;
  const bool straddles = Bits > 1 && shift + Bits > 32;
  team.each<N>([&](At i) {
    const std::uint8_t* word = first_word + 4 * Bits * i.slot;
    const std::uint32_t high = straddles ? load_word<std::uint32_t>(word + 4) : 0;
    poly[i] = static_cast<std::int32_t>(funnel_shift(load_word<std::uint32_t>(word), high, shift) &
                                        ((1U << Bits) - 1));
  });
}

}  // namespace latcrypt::warp

template <int N>
struct latcrypt::Board<latcrypt::warp::Team, N> {
  warp::Team team;

  LC_HD std::int32_t& operator[](int index) const { return team.exchange(index); }
};
