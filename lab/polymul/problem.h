// What `latcrypt polymul` is asked to do: products in one ring, by one method.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/ring/convolution.h"

namespace latcrypt::polymul {

constexpr int largest_n = 65536;
constexpr int largest_window = 64;
constexpr int default_window = 4;
constexpr std::int32_t largest_small = 5;  // the size of a coefficient that x-net takes

// For n from 1, or 2 with a second tap, and q in [2, 2^31).
struct Ring : ring::Quotient {
  std::uint32_t q;

  // Where row `item` of a batch starts.
  [[nodiscard]] LC_HD std::size_t at(std::size_t item) const {
    return item * static_cast<std::size_t>(n);
  }
  // The most that a centred coefficient can be in size.
  [[nodiscard]] LC_HD std::int32_t half_q() const { return static_cast<std::int32_t>(q / 2); }
};

enum class Method : std::uint8_t {
  automatic,
  schoolbook,
  karatsuba,
  sparse,
  sliding_window,
  product_form,
  montgomery,
  ntt,
  fft,
  xnet,
  tensor,
};

// c = a b, or in product form (a a2 + a3) b. Each is `count` rows of n residues in [0, q), aligned
// to 16 bytes, and nothing overlaps c.
struct Batch {
  std::uint32_t count = 0;
  const std::int32_t* a = nullptr;
  const std::int32_t* b = nullptr;
  std::int32_t* c = nullptr;
  const std::int32_t* a2 = nullptr;
  const std::int32_t* a3 = nullptr;

  [[nodiscard]] bool in_product_form() const { return a2 != nullptr; }

  template <class F>
  void each_operand(F f) {
    for (const std::int32_t** rows : {&a, &a2, &a3, &b}) {
      if (*rows != nullptr) {
        f(*rows);
      }
    }
  }

  [[nodiscard]] Batch part(const Ring& ring, std::uint32_t first, std::uint32_t most) const {
    Batch part = *this;
    part.count = count - first < most ? count - first : most;
    part.each_operand([&](const std::int32_t*& rows) { rows += ring.at(first); });
    part.c += ring.at(first);
    return part;
  }
};

}  // namespace latcrypt::polymul
