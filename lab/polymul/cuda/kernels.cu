#include <memory>

#include "cuda/runtime/context.h"
#include "cuda/runtime/exec.h"
#include "cuda/warp/toeplitz.h"
#include "cuda/warp/wide_ntt.h"
#include "lab/polymul/cuda/cufft.h"
#include "lab/polymul/cuda/workspace.h"
#include "lab/polymul/gpu_kernels.h"
#include "lab/polymul/run.h"

namespace latcrypt::polymul {
namespace {

Launcher launcher_for(Stream& stream) {
  auto& queue = dynamic_cast<cuda::Queue&>(stream);
  return [&queue, cufft = std::make_shared<Cufft>(queue.native())](const Plan& plan, Arena& arena,
                                                                   const Batch& batch) {
    const cuda::OnOurDevice device;
    cuda::Exec x(queue, arena);
    run(x, plan, batch, [&](const Transforms& transforms) { cufft->run(transforms); });
  };
}

}  // namespace

GpuKernels cuda_kernels(Gpu& gpu) { return {gpu, launcher_for, Cufft::is_installed}; }

}  // namespace latcrypt::polymul
