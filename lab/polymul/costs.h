// How long a product takes one CPU core or a whole GPU, by each method that `auto` considers.
#pragma once

#include <cstdint>
#include <optional>

#include "lab/polymul/problem.h"
#include "latcrypt/cpu.h"

namespace latcrypt::polymul {

class Costs {
 public:
  // `cpu` is the target, or nothing for a GPU.
  Costs(const Ring& ring, std::optional<CpuTarget> cpu) : ring_(ring), cpu_(cpu) {}

  // In nanoseconds, for a dense a of at most this size. Infinite if the method does not fit.
  [[nodiscard]] double dense(Method method, std::int32_t largest_a) const;
  [[nodiscard]] Method cheapest_dense(std::int32_t largest_a, bool with_fft) const;
  // The same for a ternary a with this many terms. A window of 1 is the method `sparse`.
  [[nodiscard]] double sparse(int terms, int window) const;

 private:
  [[nodiscard]] double dense_on_cpu(Method method, std::int32_t largest_a) const;
  [[nodiscard]] double dense_on_gpu(Method method, std::int32_t largest_a) const;

  Ring ring_;
  std::optional<CpuTarget> cpu_;
};

}  // namespace latcrypt::polymul
