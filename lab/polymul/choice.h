// Finds the plan for a batch: that of the method asked for, or for `auto` the fastest.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "lab/polymul/costs.h"
#include "lab/polymul/gpu_kernels.h"
#include "lab/polymul/plan.h"
#include "latcrypt/cpu.h"

namespace latcrypt::polymul {

// Throws Error, naming the coefficient, if one of the residues is larger than the method takes,
// or than `most`.
void check_operand(Method method, const Ring& ring, std::span<const std::int32_t> residues,
                   std::string_view name, std::int32_t most = any_size);

// Any number of threads may use one.
class Planner {
 public:
  // `cpu` is the target, or nothing for a GPU. Throws Error if the method does not fit it or the
  // ring.
  Planner(const Ring& ring, Method method, std::optional<CpuTarget> cpu,
          int window = default_window)
      : Planner(ring, method, cpu, nullptr, window) {}
  // Here `auto` also does without cuFFT if that is missing.
  Planner(const Ring& ring, Method method, const GpuKernels& gpu, int window = default_window)
      : Planner(ring, method, std::nullopt, &gpu, window) {}

  // The method whose limits apply to an operand of this form. Throws Error if none takes it.
  [[nodiscard]] Method limiting(bool in_product_form) const;

  // For a batch in the host's memory. Throws Error if an operand does not fit the method.
  [[nodiscard]] const Plan& plan_for(const Batch& batch) const;

 private:
  Planner(const Ring& ring, Method method, std::optional<CpuTarget> cpu, const GpuKernels* gpu,
          int window);

  Method method_;
  Plan general_;
  std::optional<Plan> for_small_;  // if a small a has a faster one
  std::optional<Costs> costs_;     // for `auto`, which also has the next three
  std::optional<Plan> for_sparse_;
  std::optional<Plan> for_patterns_;
  double small_cost_ = 0;
  std::optional<Plan> for_product_form_;
};

}  // namespace latcrypt::polymul
