// GLP's polynomials in memory, and the two products that all its operations use: a dense one with
// a, by the NTT, and a sparse one with the challenge.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/schemes/glp/params.h"

namespace latcrypt::glp {

// A team works through a polynomial in pieces of this many coefficients.
constexpr int piece = 256;

template <class Team, class F>
LC_HD void each_coefficient(Team team, int n, F f) {
  LC_ROLLED
  for (int start = 0; start < n; start += piece) {
    team.template each<piece>([&](At i) { f(start + i.index); });
  }
  team.sync();
}

// Writes value(i) for each i below n, in `width` bits.
template <class Team, class Value>
LC_HD void pack_values(Team team, std::uint8_t* to, int n, int width, Value value) {
  spread(team, n / 8, [&](int group) {
    std::uint8_t* next = to + group * width;
    std::uint64_t pending = 0;
    int filled = 0;
    for (int i = 0; i < 8; ++i) {
      pending |= std::uint64_t{static_cast<std::uint32_t>(value(8 * group + i))} << filled;
      for (filled += width; filled >= 8; filled -= 8, pending >>= 8) {
        *next++ = static_cast<std::uint8_t>(pending);
      }
    }
  });
}

// The head of a prepared key. After it come the windows of t and, in a secret key, of s1 + 256 s2.
// The windows of v are -v, v and -v in a row: v times any term of a challenge is a stretch of them.
struct alignas(64) Key {
  std::uint8_t tr[hash_size];
  std::uint8_t seed[seed_size];
  bool valid;

  static constexpr std::size_t size(int n, bool secret) {
    return sizeof(Key) + 3 * static_cast<std::size_t>(n) * (secret ? 6 : 4);
  }

  LC_HD std::int32_t* t() { return reinterpret_cast<std::int32_t*>(this + 1); }
  LC_HD std::int16_t* s(int n) { return reinterpret_cast<std::int16_t*>(t() + 3 * n); }
  [[nodiscard]] LC_HD const std::int32_t* t() const { return const_cast<Key*>(this)->t(); }
  [[nodiscard]] LC_HD const std::int16_t* s(int n) const { return const_cast<Key*>(this)->s(n); }
};

// The head of the memory of one attempt, verification or key. Its arrays follow.
struct alignas(64) Slot {
  static constexpr int commitment_room = 56;
  std::uint8_t commitment[commitment_room];
  std::int64_t faults;
  std::uint8_t mu[hash_size];  // Commit hashes this and w in one piece

  static constexpr std::size_t size(int n) {
    return sizeof(Slot) + 18 * static_cast<std::size_t>(n);
  }

  LC_HD std::uint16_t* w() { return reinterpret_cast<std::uint16_t*>(this + 1); }
  LC_HD std::int32_t* y1(int n) { return reinterpret_cast<std::int32_t*>(w() + n); }
  LC_HD std::int32_t* y2(int n) { return y1(n) + n; }
  LC_HD std::int32_t* v(int n) { return y1(n) + 2 * n; }
  LC_HD std::int32_t* spare(int n) { return y1(n) + 3 * n; }
};
static_assert(offsetof(Slot, mu) + hash_size == sizeof(Slot));

struct Work {
  static constexpr int degree = 2 * piece;
  static constexpr int rate = keccak::shake256_rate;
  Params params;
  ring::WideNtt ntt;
  const std::int32_t* a;
  Output slots;

  [[nodiscard]] LC_HD Slot& slot(std::uint32_t i) const {
    return *reinterpret_cast<Slot*>(slots.row(i));
  }

  // v = a y1, in [0, p).
  template <class Team>
  LC_HD void multiply_dense(Team team, Slot& own) const {
    const int n = params.n;
    wide_forward(team, ntt, own.spare(n), own.y1(n));
    wide_multiply(team, ntt, own.v(n), own.spare(n), a);
    wide_inverse(team, ntt, own.v(n), own.v(n));
  }

  // Of a term's stretch of the windows: n - k for x^k, and 2n - k for -x^k.
  [[nodiscard]] LC_HD int offset_of(const std::uint8_t* commitment, int term) const {
    const int n = params.n;
    const int block = n / challenge_weight;
    // Public: a challenge is the hash of a candidate that says nothing about the key, and the
    // chance of a rejection is the same for every key and challenge.
    const int value = ct::declassify(streams::field(commitment, term, params.challenge_bits));
    return (value >= block ? n : 2 * n) - term * block - (value & (block - 1));
  }

  // Calls use(i, coefficient i of the challenge times the polynomial with these windows). Sums are
  // made with add(sum, term).
  template <class Team, class T, class Add, class Use>
  LC_HD void multiply_sparse(Team team, const std::uint8_t* commitment, const T* windows, Add add,
                             Use use) const {
    const int n = params.n;
    Board<Team, challenge_weight> offsets{team};
    spread(team, challenge_weight, [&](int term) { offsets[term] = offset_of(commitment, term); });
    LC_ROLLED
    for (int start = 0; start < n; start += piece) {
      Share<Team, piece> sum{};
      LC_ROLLED
      for (int term = 0; term < challenge_weight; ++term) {
        const T* window = windows + offsets[term] + start;
        team.template each<piece>([&](At i) { sum[i] = add(sum[i], window[i.index]); });
      }
      team.template each<piece>([&](At i) { use(start + i.index, sum[i]); });
    }
    team.sync();
  }
};

}  // namespace latcrypt::glp
