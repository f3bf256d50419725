#include "lab/polymul/choice.h"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "latcrypt/latcrypt.h"

namespace latcrypt::polymul {
namespace {

// Whether every residue is from -bound to bound. It gives up early on a large operand.
bool is_within(std::int32_t bound, const Ring& ring, std::span<const std::int32_t> residues) {
  if (bound >= ring.half_q()) {
    return true;
  }
  const auto most_negative = static_cast<std::int32_t>(ring.q) - bound;
  constexpr std::size_t step = 256;
  for (std::size_t first = 0; first < residues.size(); first += step) {
    std::int32_t outside = 0;
    for (const std::int32_t x : residues.subspan(first, std::min(step, residues.size() - first))) {
      outside |= (bound - x) & (x - most_negative);
    }
    if (outside < 0) {
      return false;
    }
  }
  return true;
}

int mean_terms(const Ring& ring, const Batch& batch) {
  std::size_t terms = 0;
  for (std::uint32_t item = 0; item < batch.count; ++item) {
    std::uint32_t own = 0;
    for (const std::int32_t x : std::span(batch.a + ring.at(item), ring.at(1))) {
      own += x != 0 ? 1 : 0;
    }
    terms += own;
  }
  return static_cast<int>(terms / std::max(batch.count, 1U));
}

// Asking for the library loads it, so that is left to the last.
Method best_dense(const Costs& costs, std::int32_t largest_a, const GpuKernels* gpu) {
  const Method best = costs.cheapest_dense(largest_a, true);
  return best == Method::fft && gpu != nullptr && !gpu->has_fourier_library()
             ? costs.cheapest_dense(largest_a, false)
             : best;
}

}  // namespace

void check_operand(Method method, const Ring& ring, std::span<const std::int32_t> residues,
                   std::string_view name, std::int32_t most) {
  const std::int32_t bound = std::min(most, info(method).largest_a);
  if (is_within(bound, ring, residues)) {
    return;
  }
  const Residues mod(ring.q);
  const auto large = std::ranges::find_if(
      residues, [&](std::int32_t x) { return std::abs(mod.centered(x)) > bound; });
  throw Error(std::string(name) + "[" + std::to_string((large - residues.begin()) % ring.n) +
              "] is too large for " + std::string(info(method).name) + ": found " +
              std::to_string(mod.centered(*large)) + ", wanted " + std::to_string(-bound) + " to " +
              std::to_string(bound) + " modulo " + std::to_string(ring.q));
}

Planner::Planner(const Ring& ring, Method method, std::optional<CpuTarget> cpu,
                 const GpuKernels* gpu, int window)
    : method_(method),
      general_(ring, method == Method::automatic ? best_dense({ring, cpu}, any_size, gpu) : method,
               any_size, window) {
  if (cpu && !info(method).runs_on_cpu()) {
    throw Error(std::string(info(method).name) + " runs on a GPU only");
  }
  const Method small =
      method == Method::automatic ? best_dense({ring, cpu}, largest_small, gpu) : method;
  // These cut a small a into fewer limbs.
  if (small != general_.method || small == Method::fft || small == Method::tensor) {
    for_small_.emplace(ring, small, largest_small);
  }
  if (method == Method::automatic) {
    for_product_form_.emplace(ring, Method::product_form);
    small_cost_ = costs_.emplace(ring, cpu).dense(small, largest_small);
    for_sparse_.emplace(ring, Method::sparse);
    for_patterns_.emplace(ring, Method::sliding_window);
  }
}

Method Planner::limiting(bool in_product_form) const {
  if (method_ == Method::automatic) {
    return in_product_form ? Method::product_form : method_;
  }
  if (in_product_form != (method_ == Method::product_form)) {
    throw Error(std::string(info(method_).name) + (in_product_form
                                                       ? " takes a, found a1, a2 and a3"
                                                       : " takes a1, a2 and a3, found a"));
  }
  return method_;
}

const Plan& Planner::plan_for(const Batch& batch) const {
  const Ring& ring = general_.ring;
  const std::size_t size = ring.at(batch.count);
  const Method limits = limiting(batch.in_product_form());
  if (batch.in_product_form()) {
    check_operand(limits, ring, {batch.a, size}, "a1");
    check_operand(limits, ring, {batch.a2, size}, "a2");
    check_operand(limits, ring, {batch.a3, size}, "a3");
    return for_product_form_ ? *for_product_form_ : general_;
  }
  check_operand(limits, ring, {batch.a, size}, "a");
  // The first row is enough to rule out most batches.
  if (costs_ && costs_->sparse(mean_terms(ring, batch.part(ring, 0, 1)), 1) < 3 * small_cost_) {
    const int terms = mean_terms(ring, batch);
    const double plain = costs_->sparse(terms, 1);
    const double windowed = costs_->sparse(terms, default_window);
    if (std::min(plain, windowed) < small_cost_ && is_within(1, ring, {batch.a, size})) {
      return plain < windowed ? *for_sparse_ : *for_patterns_;
    }
  }
  return for_small_ && is_within(largest_small, ring, {batch.a, size}) ? *for_small_ : general_;
}

}  // namespace latcrypt::polymul
