// Whole schemes over a method, for benchmarks only: most methods are not constant-time, and nothing
// here is wiped.
#pragma once

#include "core/batch/dispatcher.h"
#include "lab/polymul/gpu_kernels.h"
#include "lab/polymul/schemes/multiplier.h"

namespace latcrypt::polymul {

constexpr bool is_substituted(Op op) {
  return op == Op::sign || op == Op::verify || op == Op::encrypt;
}

std::vector<Method> methods_for(const Scheme& scheme, bool with_gpu);

// Tests set these.
struct SubstitutingBackEnd {
  detail::Tuning tuning{};
  decltype(&cuda_kernels) kernels = cuda_kernels;
  decltype(&run_scheme_on_cuda) run_scheme = run_scheme_on_cuda;
};

// For a dispatcher that does those operations of the scheme by the method. Throws Error, with those
// that do, if it does not fit.
detail::Tuning substituting(const Scheme& scheme, Method method, bool with_gpu,
                            const SubstitutingBackEnd& back_end = {});

}  // namespace latcrypt::polymul
