// The roots of unity that wide_ntt.h needs, found and tabulated on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/ring/convolution.h"
#include "core/ring/wide_ntt.h"

namespace latcrypt::ring {

class WideTables {
 public:
  // The coefficients in a leaf, if the ring is x^n + 1 or x^n - 1 for a power of two n, and q has
  // the roots to make the leaves small enough.
  static std::optional<int> leaf_of(Quotient ring, std::uint32_t q);

  // Throws std::invalid_argument for a ring without leaves.
  WideTables(Quotient ring, std::uint32_t q);

  // The most scratch memory that `on` takes for n coefficients.
  static constexpr std::size_t scratch_size(int n) {
    return (2 * static_cast<std::size_t>(n) + overhang) * sizeof(WideFactor);
  }

  // For the stages of executor `x`.
  template <class Exec>
  WideNtt on(Exec& x) const {
    return with(x.constant(factors()));
  }

  [[nodiscard]] std::span<const WideFactor> factors() const { return factors_; }
  // For code that finds the factors, or a copy, at `place`.
  [[nodiscard]] WideNtt with(const WideFactor* place) const {
    WideNtt ntt = ntt_;
    ntt.factors = place;
    return ntt;
  }

 private:
  static constexpr std::size_t overhang = 8;  // vectors of factors are loaded whole

  WideNtt ntt_{};
  std::vector<WideFactor> factors_;
};

}  // namespace latcrypt::ring
