#include "core/ring/wide_tables.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "core/ring/field.h"
#include "core/ring/ntt.h"

namespace latcrypt::ring {
namespace {

std::uint64_t power(std::uint64_t base, std::uint64_t exponent, std::uint64_t q) {
  std::uint64_t result = 1;
  for (base %= q; exponent != 0; exponent /= 2, base = base * base % q) {
    result = exponent % 2 == 0 ? result : result * base % q;
  }
  return result;
}

struct PrimePower {
  std::uint64_t value;
  std::uint64_t units;  // which form a cyclic group
};

std::vector<PrimePower> factorize_odd(std::uint32_t q) {
  std::vector<PrimePower> parts;
  for (std::uint32_t p = 3; q > 1; p += 2) {
    const std::uint32_t prime = p * p > q ? q : p;
    std::uint64_t value = 1;
    for (; q % prime == 0; q /= prime) {
      value *= prime;
    }
    if (value > 1) {
      parts.push_back({value, value / prime * (prime - 1)});
    }
  }
  return parts;
}

// A number whose power order / 2 is -1, put together from one modulo each prime power.
std::uint64_t root_of_unity(std::uint32_t q, std::uint64_t order) {
  std::uint64_t root = 0;
  for (const auto [value, units] : factorize_odd(q)) {
    std::uint64_t nonsquare = 2;
    while (power(nonsquare, units / 2, value) != value - 1) {
      ++nonsquare;
    }
    const std::uint64_t one_here_only = power(q / value, units, q);
    root = (root + one_here_only * power(nonsquare, units / order, value)) % q;
  }
  return root;
}

// x^n + 1 is the second child of x^2n - 1, so each of its levels needs roots of twice the order.
int levels_above(Quotient ring) { return ring.constant < 0 ? 1 : 0; }

}  // namespace

std::optional<int> WideTables::leaf_of(Quotient ring, std::uint32_t q) {
  const auto n = static_cast<unsigned>(ring.n);
  if (ring.linear != 0 || !std::has_single_bit(n) || q < 3 || q % 2 == 0 || q > INT32_MAX) {
    return std::nullopt;
  }
  int levels = std::countr_zero(n);
  for (const PrimePower& part : factorize_odd(q)) {
    levels = std::min(levels, std::countr_zero(part.units) - levels_above(ring));
  }
  const std::uint64_t leaf = n >> levels;
  if (levels == 0 || leaf > largest_wide_leaf || leaf * q > UINT32_MAX) {
    return std::nullopt;
  }
  return static_cast<int>(leaf);
}

WideTables::WideTables(Quotient ring, std::uint32_t q) {
  const std::optional<int> leaf = leaf_of(ring, q);
  if (!leaf) {
    throw std::invalid_argument("this ring has no number-theoretic transform");
  }
  ntt_.q = q;
  ntt_.q_inverse = inverse_mod_word(q);
  ntt_.log_n = std::countr_zero(static_cast<unsigned>(ring.n));
  ntt_.log_leaf = std::countr_zero(static_cast<unsigned>(*leaf));
  const auto factor = [&](std::uint64_t x) {
    return ntt_.factor_vartime(static_cast<std::uint32_t>(x));
  };
  const auto leaves = static_cast<std::size_t>(ntt_.leaves());
  ntt_.scale = factor((std::uint64_t{1} << 32) / leaves % q);

  const std::size_t order = leaves << levels_above(ring);
  const std::uint64_t root = root_of_unity(q, order);
  std::vector<std::uint64_t> powers(order, 1);
  for (std::size_t i = 1; i < order; ++i) {
    powers[i] = powers[i - 1] * root % q;
  }
  factors_.resize(2 * leaves + overhang);
  for (std::size_t node = 1; node < leaves; ++node) {
    // In the tree of x^n - 1, only a node's place within its level counts.
    const std::size_t place = ring.constant < 0 ? node : node - std::bit_floor(node);
    const auto exponent = static_cast<std::size_t>(
        reverse_bits(static_cast<int>(place), std::countr_zero(order) - 1));
    factors_[node] = factor(powers[exponent]);
    factors_[leaves + node] = factor(powers[(order - exponent) % order]);
  }
}

}  // namespace latcrypt::ring
