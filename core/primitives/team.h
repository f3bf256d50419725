// A team is the group of lanes that works on one item's polynomials: one CPU thread, or a warp.
// Every lane runs the same code. A back end replaces a whole-polynomial operation by overloading
// it for its own team.
#pragma once

#include <cstdint>

#include "core/primitives/annotations.h"
#include "core/primitives/ct.h"

namespace latcrypt {

// A coefficient: its power of x, and its place in the lane that holds it.
struct At {
  int index;
  int slot;
};

// One lane's share of N coefficients.
template <class Team, int N>
struct alignas(Team::alignment) Share {
  std::int32_t slots[N / Team::size];

  LC_HD std::int32_t& operator[](At at) { return slots[at.slot]; }
  LC_HD std::int32_t operator[](At at) const { return slots[at.slot]; }
};

// N coefficients in memory, in the same order on every back end.
template <int N>
struct alignas(64) Stored {
  std::int32_t values[N];

  LC_HD std::int32_t& operator[](At at) { return values[at.index]; }
  LC_HD std::int32_t operator[](At at) const { return values[at.index]; }
};

struct Solo {
  using Doubles = double;  // as many as it computes on at once
  static constexpr int size = 1;
  static constexpr int alignment = 64;

  // Calls f on each of this lane's coefficients. The calls must not depend on each other, except
  // through a sum or a bitwise or.
  template <int N, class F>
  LC_HD void each(F f) const {
#if defined(__GNUC__) && !defined(__clang__) && !defined(__CUDACC__)
#pragma GCC ivdep
#endif
    for (int i = 0; i < N; ++i) {
      f(At{i, i});
    }
  }

  // This lane's number. Work for one lane goes to lane 0.
  [[nodiscard]] LC_HD int lane() const { return 0; }
  // Makes each lane's writes to memory visible to the others.
  LC_HD void sync() const {}
  [[nodiscard]] LC_HD bool any(std::int32_t mask) const { return mask != 0; }
  [[nodiscard]] LC_HD std::int32_t sum(std::int32_t value) const { return value; }
  // Returns the counter, which all teams of a stage share, and increments it.
  LC_HD std::uint32_t claim(std::uint32_t* counter) const { return (*counter)++; }
};

// N words that every lane of a team can reach. A team has one board at a time, which it gives up
// with a sync, and the stage's degree must be at least N.
template <class Team, int N>
struct alignas(64) Board {
  std::int32_t words[N];

  LC_HD explicit Board(Team /*team*/) {}
  LC_HD std::int32_t& operator[](int index) { return words[index]; }
};

// The most coefficients that a stage's team holds in one polynomial: its `degree`, if it has one.
template <class Stage>
inline constexpr int degree_of = 256;
template <class Stage>
requires(Stage::degree > 0) inline constexpr int degree_of<Stage> = Stage::degree;

// Calls f(i) for each i below `count`, on some lane. For work on arrays in memory: the calls must
// not depend on each other, and all lanes see their writes afterwards.
template <class Team, class F>
LC_HD void spread(Team team, int count, F f) {
  for (int i = team.lane(); i < count; i += Team::size) {
    f(i);
  }
  team.sync();
}

// For arrays of narrow coefficients in memory.
template <class Team, int N, class T>
LC_HD void load(Team team, Share<Team, N>& poly, const T* from) {
  team.template each<N>([&](At i) { poly[i] = std::int32_t{from[i.index]}; });
}

template <class Team, int N, class T>
LC_HD void save(Team team, T* __restrict to, const Share<Team, N>& poly) {
  team.template each<N>([&](At i) { to[i.index] = static_cast<T>(poly[i]); });
}

// poly[i] = f(i) below Count, where alone f may be called, and `rest` from there on.
template <int Count, class Team, int N, class F>
LC_HD void fill_first(Team team, Share<Team, N>& poly, std::int32_t rest, F f) {
  if constexpr (Team::size == 1) {  // loops without a condition get vectorized
    team.template each<Count>([&](At i) { poly[i] = f(i); });
    team.template each<N - Count>([&](At i) { poly.slots[Count + i.slot] = rest; });
  } else {
    team.template each<N>([&](At i) { poly[i] = i.index < Count ? f(i) : rest; });
  }
}

// The sum of f over all N coefficients, on every lane.
template <int N, class Team, class F>
LC_HD std::int32_t total(Team team, F f) {
  std::uint32_t sum = 0;
  team.template each<N>([&](At i) { sum += static_cast<std::uint32_t>(f(i)); });
  return team.sum(static_cast<std::int32_t>(sum));
}

// The coefficient at a public index, on every lane.
template <class Team, int N>
LC_HD std::int32_t coefficient(Team team, const Share<Team, N>& poly, int index) {
  if constexpr (Team::size == 1) {
    return poly.slots[index];
  } else {
    return total<N>(team, [&](At i) { return i.index == index ? poly[i] : 0; });
  }
}

// A mask of whether any lane's value is not 0, made without a branch.
template <class Team>
LC_HD std::int32_t any_mask(Team team, std::int32_t value) {
  const auto bits = static_cast<std::uint32_t>(value);
  return ct::opaque(ct::negative(-team.sum(static_cast<std::int32_t>((bits | (0 - bits)) >> 31))));
}

// The arrays have any alignment and do not overlap.
template <class Team>
LC_HD void copy_bytes(Team team, std::uint8_t* __restrict to, const std::uint8_t* __restrict from,
                      int size) {
  for (int i = team.lane(); i < size; i += Team::size) {
    to[i] = from[i];
  }
}

template <class Team>
LC_HD void zero_bytes(Team team, std::uint8_t* to, int size) {
  for (int i = team.lane(); i < size; i += Team::size) {
    to[i] = 0;
  }
}

// A mask, on every lane.
template <class Team>
LC_HD std::int32_t bytes_differ(Team team, const std::uint8_t* a, const std::uint8_t* b, int size) {
  std::uint8_t difference = 0;
  for (int i = team.lane(); i < size; i += Team::size) {
    difference |= a[i] ^ b[i];
  }
  return any_mask(team, difference);
}

template <class Team>
LC_HD void copy_bytes_if(Team team, std::int32_t mask, std::uint8_t* __restrict to,
                         const std::uint8_t* __restrict from, int size) {
  for (int i = team.lane(); i < size; i += Team::size) {
    to[i] = static_cast<std::uint8_t>(ct::select(mask, from[i], to[i]));
  }
}

}  // namespace latcrypt
