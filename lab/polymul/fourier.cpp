#include "lab/polymul/fourier.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "core/primitives/float_environment.h"
#include "core/ring/ntt.h"

namespace latcrypt::polymul {
namespace {

// exp(i pi numerator / denominator)
Complex turn(int numerator, int denominator) {
  const long double angle = std::numbers::pi_v<long double> * numerator / denominator;
  return {static_cast<double>(std::cos(angle)), static_cast<double>(std::sin(angle))};
}

int transform_size(const Ring& ring) {
  const auto n = static_cast<unsigned>(ring.n);
  const bool is_native = ring.constant < 0 && n > 1 && std::has_single_bit(n);
  return static_cast<int>(is_native ? n / 2 : std::bit_ceil(n));
}

}  // namespace

// A convolution of x and y errs by at most |x| |y| times the rounding errors along its path: for
// each of 16 levels and a twist, in three transforms, a sum, a complex product and a root, which
// come to 1 + sqrt(5) + 1 units of 2^-53. That is under 2^-45, so Euclidean norms whose products
// sum to 2^42 at most leave an error below 1/8.
FourierShape::FourierShape(const Ring& ring, std::int32_t largest_a)
    : size(transform_size(ring)), of_a{}, of_b{} {
  const int total_bits = static_cast<int>(std::bit_width(ring.q - 1));
  for (int count = 1;; ++count) {
    const int bits = std::max(1, (total_bits + count - 1) / count);
    const double largest = std::min(std::ldexp(1, bits - 1), static_cast<double>(ring.half_q()));
    of_a = Limbs::to_hold(largest_a, bits);
    of_b = {bits, count};
    if (std::min<double>(largest_a, largest) * largest * ring.n * of_a.count <= 0x1p42) {
      return;
    }
  }
}

FourierTables::FourierTables(int size) {
  const DefaultFloatEnvironment rounding;
  const int levels = std::countr_zero(static_cast<unsigned>(size));
  for (int j = 0; j < size; ++j) {
    twists.push_back(turn(j, 2 * size));
  }
  for (int place = 0; place < size / 2; ++place) {
    roots.push_back(turn(ring::reverse_bits(place, levels), size));
  }
}

}  // namespace latcrypt::polymul
