// Karatsuba's method, depth first and without recursion, down to schoolbook products. With no
// levels it is the schoolbook method.
//
// There is one node of each size s at a time. From word 8 s of the item's memory on it has its two
// operands, and then the products of itself and its two siblings.
#pragma once

#include <cstdint>

#include "lab/polymul/stages/schoolbook.h"

namespace latcrypt::polymul {

constexpr int largest_karatsuba_leaf = 128;

// How often the operands are halved.
constexpr int karatsuba_levels(int n) {
  int levels = 0;
  while (n > largest_karatsuba_leaf << levels) {
    ++levels;
  }
  return levels;
}

constexpr int karatsuba_leaf(int n, int levels) {
  return round_up(n, digit_size << levels) >> levels;
}

struct Karatsuba : Products {
  Schoolbook leaf;
  int root;  // its size
  Table<std::int32_t> memory;

  // A node's children take its low halves, its high halves, and their sums.
  enum Child : std::uint8_t { low, high, sum };

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    std::int32_t* nodes = memory[item];
    std::int32_t* top = operands(nodes, root);
    spread(team, 2 * root, [&](int k) { top[k] = 0; });
    spread(team, ring.n, [&](int k) {
      top[k] = (a + ring.at(item))[k];
      top[root + k] = (b + ring.at(item))[k];
    });
    int size = root;
    unsigned path = low;  // two bits for each level, the current one lowest
    while (true) {
      for (; size > leaf.n; size /= 2, path *= 4) {
        descend(team, nodes, size / 2, low);
      }
      const std::int32_t* pair = operands(nodes, size);
      std::int32_t* result = product(nodes, size, path % 4);
      const std::int64_t* sums = leaf.sums[item];
      leaf.multiply(team, mod, item, pair, pair + size, [](int /*start*/) {});
      spread(team, 2 * size, [&](int k) { result[k] = mod.reduce(sums[k]); });
      for (; path % 4 == sum; size *= 2, path /= 4) {
        combine(team, product(nodes, 2 * size, path / 4 % 4), product(nodes, size, low), size);
      }
      if (size == root) {
        break;
      }
      descend(team, nodes, size, ++path % 4);
    }
    fold(team, ring, mod, c + ring.at(item), product(nodes, root, low));
  }

  LC_HD static std::int32_t* operands(std::int32_t* nodes, int size) { return nodes + 8 * size; }
  LC_HD static std::int32_t* product(std::int32_t* nodes, int size, unsigned child) {
    return nodes + (10 + 2 * static_cast<int>(child)) * size;
  }

  template <class Team>
  LC_HD void descend(Team team, std::int32_t* nodes, int size, unsigned child) const {
    const std::int32_t low_mask = child == high ? 0 : -1;
    const std::int32_t high_mask = child == low ? 0 : -1;
    LC_ROLLED
    for (int operand = 0; operand < 2; ++operand) {
      const std::int32_t* from = operands(nodes, 2 * size) + 2 * size * operand;
      std::int32_t* to = operands(nodes, size) + size * operand;
      spread(team, size,
             [&](int k) { to[k] = mod.add(from[k] & low_mask, from[size + k] & high_mask); });
    }
  }

  // out = L + x^size (S - L - H) + x^(2 size) H, from the children's products.
  template <class Team>
  LC_HD void combine(Team team, std::int32_t* out, const std::int32_t* children, int size) const {
    spread(team, 4 * size, [&](int k) { out[k] = children[k]; });
    spread(team, 2 * size, [&](int k) {
      const std::int32_t outer = mod.add(children[k], children[2 * size + k]);
      out[size + k] = mod.add(out[size + k], mod.subtract(children[4 * size + k], outer));
    });
  }
};

template <class Exec>
void multiply_by_karatsuba(Exec& x, const Products& products, int levels) {
  const Schoolbook leaf(x, products, karatsuba_leaf(products.ring.n, levels));
  const int root = leaf.n << levels;
  teams(x, products.count,
        Karatsuba{products, leaf, root, table<std::int32_t>(x, products.count, 12 * root)});
}

}  // namespace latcrypt::polymul
