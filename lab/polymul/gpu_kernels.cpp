#include "lab/polymul/gpu_kernels.h"

namespace latcrypt::polymul {

GpuKernels cuda_kernels(Gpu& gpu) {
  return {gpu, [](Stream& stream) { return std::bind_front(&Stream::multiply, &stream); },
          [&gpu] { return gpu.has_fourier_library(); }};
}

}  // namespace latcrypt::polymul
