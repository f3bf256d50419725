#include "cuda/kernels/families.h"
#include "cuda/runtime/exec.h"
#include "cuda/warp/toeplitz.h"
#include "cuda/warp/wide_ntt.h"
#include "cuda/warp/workspace.h"
#include "lab/polymul/run.h"

namespace latcrypt::cuda {

void run_polymul(Queue& queue, Arena& arena, const polymul::Plan& plan,
                 const polymul::Batch& batch) {
  Exec x(queue, arena);
  polymul::run(x, plan, batch,
               [&](const polymul::Transforms& transforms) { queue.fourier(transforms); });
}

}  // namespace latcrypt::cuda
