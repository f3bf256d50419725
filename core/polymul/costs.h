// How long a product takes one CPU core, by each method that `auto` considers.
#pragma once

#include <cstdint>

#include "core/polymul/problem.h"
#include "core/simd/target.h"

namespace latcrypt::polymul {

class Costs {
 public:
  Costs(const Ring& ring, CpuTarget target) : ring_(ring), target_(target) {}

  // In nanoseconds, for a dense a of at most this size. Infinite if the method does not fit.
  [[nodiscard]] double dense(Method method, std::int32_t largest_a) const;
  [[nodiscard]] Method cheapest_dense(std::int32_t largest_a) const;
  // The same for a ternary a with this many terms. A window of 1 is the method `sparse`.
  [[nodiscard]] double sparse(int terms, int window) const;

 private:
  Ring ring_;
  CpuTarget target_;
};

}  // namespace latcrypt::polymul
