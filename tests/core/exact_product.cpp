#include "tests/core/exact_product.h"

#include <cstddef>

namespace latcrypt::test {

std::vector<std::int32_t> exact_product(ring::Quotient ring, std::uint32_t q,
                                        std::span<const std::int32_t> a,
                                        std::span<const std::int32_t> b) {
  const auto n = static_cast<std::size_t>(ring.n);
  std::vector<__int128_t> sums(2 * n);
  // Under the sanitizers, a span's operator[] is a call.
  const std::int32_t* left = a.data();
  const std::int32_t* right = b.data();
  for (std::size_t k = 0; k + 1 < 2 * n; ++k) {
    __int128_t sum = 0;
    for (std::size_t i = k < n ? 0 : k - n + 1; i < n && i <= k; ++i) {
      sum += std::int64_t{left[i]} * right[k - i];
    }
    sums[k] = sum;
  }
  for (std::size_t k = 2 * n - 1; k >= n; --k) {
    sums[k - n] += ring.constant * sums[k];
    sums[k - n + 1] += ring.linear * sums[k];
  }
  std::vector<std::int32_t> product(n);
  for (std::size_t k = 0; k < n; ++k) {
    product[k] = static_cast<std::int32_t>((sums[k] % q + q) % q);
  }
  return product;
}

}  // namespace latcrypt::test
