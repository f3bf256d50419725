#include "lab/polymul/gpu_kernels.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::polymul {

GpuKernels cuda_kernels(Gpu& gpu) {
  throw DeviceError("this build has no CUDA, and so no kernels for the " + gpu.name());
}

}  // namespace latcrypt::polymul
