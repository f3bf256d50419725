// What polymul adds to a GPU of the core, whose streams know only the schemes.
#pragma once

#include <functional>

#include "core/batch/gpu.h"
#include "lab/polymul/plan.h"

namespace latcrypt::polymul {

// Queues the products on one stream, which must outlive it. The arena and the pointers of the batch
// are the device's.
using Launcher = std::function<void(const Plan& plan, Arena& arena, const Batch& batch)>;

struct GpuKernels {
  Gpu& gpu;
  std::function<Launcher(Stream& stream)> launcher_for;
  // Whether `fft` can run. The first call may load the library.
  std::function<bool()> has_fourier_library;
};

// For a GPU from open_gpu.
GpuKernels cuda_kernels(Gpu& gpu);

}  // namespace latcrypt::polymul
