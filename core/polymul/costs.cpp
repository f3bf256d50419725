// Each formula is fitted to `polymul --bench` on a Zen 4 core, for n from 16 to 8192. Only their
// crossovers matter.
#include "core/polymul/costs.h"

#include <algorithm>
#include <cmath>

#include "core/polymul/plan.h"
#include "core/polymul/stages/xnet.h"

namespace latcrypt::polymul {

double Costs::dense(Method method, std::int32_t largest_a) const {
  const int n = ring_.n;
  const auto by_target = [&](double portable, double avx2, double avx512) {
    return target_ == CpuTarget::avx512 ? avx512 : (target_ == CpuTarget::avx2 ? avx2 : portable);
  };
  if (largest_a > info(method).largest_a || misfit(method, ring_)) {
    return INFINITY;
  }
  if (method == Method::ntt) {
    const int length = ntt_ring(ring_).value().n;
    const double each = length < 32 ? 25 : by_target(55, 4, 3.3);  // short ones are not vectorized
    return 50 + each * length + (length != n ? length : 0);
  }
  if (method == Method::fft) {
    const FourierShape shape(ring_, std::min(largest_a, ring_.half_q()));
    return 40 +
           by_target(9, 4.3, 4.3) * shape.size * (shape.operand_limbs() + shape.product_limbs());
  }
  if (method == Method::xnet) {
    const int tiles = xnet_tiles(n);
    const int side = round_up((n + tiles - 1) / tiles, n < 128 ? 16 : 128);
    const double padded = tiles * (side > 768 ? largest_xnet : side);
    return XnetLimbs(ring_, largest_a).of_b.count *
           (200 + padded + by_target(0.11, 0.0145, 0.0115) * padded * padded);
  }
  return 30 + by_target(2.7, 0.72, 0.62) * std::pow(n, std::log2(3));
}

Method Costs::cheapest_dense(std::int32_t largest_a) const {
  return std::min({Method::karatsuba, Method::ntt, Method::fft, Method::xnet},
                  [&](Method a, Method b) { return dense(a, largest_a) < dense(b, largest_a); });
}

double Costs::sparse(int terms, int window) const {
  // A term finds a partner within the window with this chance, and each pattern needs a table.
  const double paired = 1 - std::pow(1 - 1.0 * terms / ring_.n, window - 1);
  const double copies = terms / (1 + paired) + (window - 1);
  return 50 + round_up(ring_.n, 64) * (1.2 + 0.29 * copies);
}

}  // namespace latcrypt::polymul
