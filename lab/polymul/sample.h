// Operands drawn from a seed, for benchmarks and models.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include "lab/polymul/problem.h"

namespace latcrypt::polymul {

// What a is like: any residues, from -5 to 5, ternary, or three ternary factors.
enum class OperandKind : std::uint8_t { full, small, ternary, product };

// The rows of a Batch.
struct Columns {
  std::vector<std::int32_t> a{};
  std::vector<std::int32_t> a2{};  // empty unless in product form
  std::vector<std::int32_t> a3{};
  std::vector<std::int32_t> b{};
  std::vector<std::int32_t> c{};

  // Makes room for the products.
  Batch batch(const Ring& ring) {
    c.resize(b.size());
    const auto rows = [](const auto& column) { return column.empty() ? nullptr : column.data(); };
    return {static_cast<std::uint32_t>(b.size() / ring.at(1)),
            a.data(),
            b.data(),
            c.data(),
            rows(a2),
            rows(a3)};
  }
};

// Each ternary polynomial has `weight` terms, which is at most n. b is uniform.
inline Columns draw_sample(const Ring& ring, OperandKind kind, int weight, std::uint32_t count,
                           std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto residue = [&](std::int64_t x) {
    return static_cast<std::int32_t>((x % ring.q + ring.q) % ring.q);
  };
  const auto uniform = [&](std::int64_t least, std::uint64_t values) {
    std::vector<std::int32_t> rows(ring.at(count));
    std::ranges::generate(
        rows, [&] { return residue(least + static_cast<std::int64_t>(random() % values)); });
    return rows;
  };
  const auto ternary = [&] {
    std::vector<std::int32_t> rows(ring.at(count));
    for (auto row = rows.begin(); row != rows.end(); row += ring.n) {
      std::generate_n(row, weight, [&] { return residue(random() % 2 == 0 ? 1 : -1); });
      std::shuffle(row, row + ring.n, random);
    }
    return rows;
  };
  Columns sample;
  sample.b = uniform(0, ring.q);
  sample.a = kind == OperandKind::full    ? uniform(0, ring.q)
             : kind == OperandKind::small ? uniform(-largest_small, 2 * largest_small + 1)
                                          : ternary();
  if (kind == OperandKind::product) {
    sample.a2 = ternary();
    sample.a3 = ternary();
  }
  return sample;
}

}  // namespace latcrypt::polymul
