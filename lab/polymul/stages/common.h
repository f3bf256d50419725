// What the stages of several methods share. A method is a sequence of stages, as a scheme is
// (schemes/task.h).
#pragma once

#include <cstddef>
#include <cstdint>

#include "lab/polymul/problem.h"
#include "lab/polymul/residues.h"

namespace latcrypt::polymul {

LC_HD constexpr int round_up(int value, int unit) { return (value + unit - 1) / unit * unit; }

// An array for each item.
template <class T>
struct Table {
  T* data;
  int width;

  LC_HD T* operator[](std::size_t item) const {
    return data + item * static_cast<std::size_t>(width);
  }
};

template <class T, class Exec>
Table<T> table(Exec& x, std::uint32_t items, int width) {
  return {x.template scratch<T>(items * static_cast<std::size_t>(width)), width};
}

// What every stage starts from.
struct Products : Batch {
  Ring ring;
  Residues mod;

  Products(const Ring& given, const Batch& batch) : Batch(batch), ring(given), mod(given.q) {}
};

// Runs a copy of a stage, which no store can alias. That lets the compiler vectorize its loops.
template <class Stage>
struct Copied {
  static constexpr int degree = degree_of<Stage>;
  Stage stage;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t i) const {
    const Stage copy = stage;
    copy(team, i);
  }
};

template <class Exec, class Stage>
void teams(Exec& x, std::uint32_t count, const Stage& stage) {
  x.teams(count, Copied<Stage>{stage});
}

// c = plain modulo the ring's polynomial, for the 2n residues of a product in Z_q[x].
template <class Team>
LC_HD void fold(Team team, Ring ring, Residues mod, std::int32_t* c, const std::int32_t* plain) {
  const std::int32_t* high = plain + ring.n;
  spread(team, ring.n, [&](int k) { c[k] = mod.add(plain[k], mod.lift(ring.constant * high[k])); });
  if (ring.linear != 0) {
    spread(team, ring.n - 1, [&](int k) { c[k + 1] = mod.add(c[k + 1], high[k]); });
  }
}

struct Fold : Products {
  Table<std::int32_t> plain;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    fold(team, ring, mod, c + ring.at(item), plain[item]);
  }
};

}  // namespace latcrypt::polymul
