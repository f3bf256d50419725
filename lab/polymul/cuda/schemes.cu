#include "cuda/runtime/context.h"
#include "cuda/runtime/exec.h"
#include "cuda/warp/toeplitz.h"
#include "cuda/warp/wide_ntt.h"
#include "lab/polymul/schemes/run.h"

namespace latcrypt::polymul {

void run_scheme_on_cuda(Stream& stream, Multiplier& multiplier, Arena& arena, const Scheme& scheme,
                        const Task& task) {
  const cuda::OnOurDevice device;
  run_scheme(cuda::Exec(dynamic_cast<cuda::Queue&>(stream), arena), multiplier, scheme, task);
}

}  // namespace latcrypt::polymul
