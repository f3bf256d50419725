// The columns between a scheme's stages and a method's.
#pragma once

#include "lab/polymul/schemes/multiplier.h"
#include "lab/polymul/stages/common.h"

namespace latcrypt::polymul {

// Of one product for each item.
struct Operands {
  Table<std::int32_t> a;
  Table<std::int32_t> b;
  Table<std::int32_t> c;

  [[nodiscard]] Batch batch(std::uint32_t count) const { return {count, a.data, b.data, c.data}; }
};

// No stage needs more than two. Each a starts as zero, for items that have nothing to multiply.
struct TwoProducts {
  Operands first;
  Operands second;
};

template <class Exec>
TwoProducts take_operands(Exec& x, Multiplier& multiplier, std::uint32_t count) {
  const Ring& ring = multiplier.plans.by_small.ring;
  const std::size_t words = Arena::room(ring.at(count));
  std::int32_t* all = multiplier.columns(6 * words);
  x.zero(all, 2 * words * sizeof *all);
  const auto column = [&](std::size_t i) { return Table<std::int32_t>{all + i * words, ring.n}; };
  return {{column(0), column(2), column(3)}, {column(1), column(4), column(5)}};
}

}  // namespace latcrypt::polymul
