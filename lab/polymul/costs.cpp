// Each formula is fitted to `polymul --bench` for n from 16 to 8192: on a Zen 4 core, or on an H100
// with the data resident. Only their crossovers matter.
#include "lab/polymul/costs.h"

#include <algorithm>
#include <cmath>

#include "lab/polymul/plan.h"
#include "lab/polymul/stages/xnet.h"

namespace latcrypt::polymul {

double Costs::dense(Method method, std::int32_t largest_a) const {
  if (largest_a > info(method).largest_a || misfit(method, ring_)) {
    return INFINITY;
  }
  const std::int32_t bound = std::min(largest_a, ring_.half_q());
  return cpu_ ? dense_on_cpu(method, bound) : dense_on_gpu(method, bound);
}

double Costs::dense_on_cpu(Method method, std::int32_t largest_a) const {
  const int n = ring_.n;
  const auto by_target = [&](double portable, double avx2, double avx512) {
    return cpu_ == CpuTarget::avx512 ? avx512 : (cpu_ == CpuTarget::avx2 ? avx2 : portable);
  };
  if (method == Method::ntt) {
    const int length = ntt_ring(ring_).value().n;
    const double each = length < 32 ? 25 : by_target(55, 4, 3.3);  // short ones are not vectorized
    return 50 + each * length + (length != n ? length : 0);
  }
  if (method == Method::fft) {
    const FourierShape shape(ring_, largest_a);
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

double Costs::dense_on_gpu(Method method, std::int32_t largest_a) const {
  const int n = ring_.n;
  if (method == Method::ntt) {
    const ring::Quotient over = ntt_ring(ring_).value();
    const int leaf = ring::WideTables::leaf_of(over, ring_.q).value();
    const double each = over.n <= 1024 ? 0.012 : (over.n == 2048 ? 0.023 : 0.042);
    return (each + (leaf > 1 ? 0.002 + 0.0003 * leaf : 0) + (over.n != n ? 0.012 : 0)) * over.n;
  }
  if (method == Method::fft) {
    const FourierShape shape(ring_, largest_a);
    return (shape.size < n ? 0.035 : 0.04) * shape.size *
           (shape.operand_limbs() + shape.product_limbs());
  }
  if (method == Method::tensor) {
    const XnetLimbs limbs(ring_, largest_a);
    const int pairs = limbs.of_a.count * limbs.of_b.count;
    const int tiles = xnet_tiles(n);
    return n <= 256 ? 1.45 + 1.8 * pairs : (pairs + 0.6) * tiles * (2.5 * tiles + 0.008 * n);
  }
  return 1 + 0.0048 * std::pow(n, std::log2(3));
}

Method Costs::cheapest_dense(std::int32_t largest_a, bool with_fft) const {
  return std::min({Method::karatsuba, Method::ntt, with_fft ? Method::fft : Method::ntt,
                   cpu_ ? Method::xnet : Method::tensor},
                  [&](Method a, Method b) { return dense(a, largest_a) < dense(b, largest_a); });
}

double Costs::sparse(int terms, int window) const {
  // A term finds a partner within the window with this chance, and each pattern needs a table.
  const double paired = 1 - std::pow(1 - 1.0 * terms / ring_.n, window - 1);
  const double copies = terms / (1 + paired) + (window - 1);
  const int length = round_up(ring_.n, 64);
  return cpu_ ? 50 + length * (1.2 + 0.29 * copies)
              : 3 + length *
                        ((length <= 1024 ? 0.04 : 0.058) + 0.016 * (window - 1) + 0.0003 * copies);
}

}  // namespace latcrypt::polymul
