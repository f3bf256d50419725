#include <stdexcept>

#include "generated/family_runs.inc"

// The twins come after the schemes, as they do in the real kernels.
#include "cuda/warp/aes.h"
#include "cuda/warp/ntt.h"
#include "cuda/warp/sort.h"
#include "cuda/warp/toeplitz.h"
#include "cuda/warp/wide_ntt.h"
#include "tests/sim/warp.h"

namespace latcrypt::sim {

void run_kernels(Exec& x, const Scheme& scheme, const Task& task) {
#define LC_FAMILY(name)                    \
  if (scheme.family == #name) {            \
    return name::run(x, scheme.set, task); \
  }
#include "generated/staged_families.inc"
#undef LC_FAMILY
  throw std::logic_error("the simulated GPU lacks this family");
}

}  // namespace latcrypt::sim
