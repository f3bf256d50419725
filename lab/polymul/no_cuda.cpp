#include "lab/polymul/gpu_kernels.h"
#include "lab/polymul/schemes/multiplier.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::polymul {

GpuKernels cuda_kernels(Gpu& gpu) {
  throw DeviceError("this build has no CUDA, and so no kernels for the " + gpu.name());
}

void run_scheme_on_cuda(Stream& /*stream*/, Multiplier& /*multiplier*/, Arena& /*arena*/,
                        const Scheme& /*scheme*/, const Task& /*task*/) {
  throw DeviceError("this build has no CUDA");
}

}  // namespace latcrypt::polymul
