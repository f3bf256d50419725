// polymul on the simulated warp, with a stand-in for cuFFT.
#pragma once

#include "lab/polymul/gpu_kernels.h"
#include "lab/polymul/schemes/multiplier.h"
#include "tests/sim/fake_gpu.h"

namespace latcrypt::sim {

void run_polymul(Exec& x, const polymul::Plan& plan, const polymul::Batch& batch);

// For a GPU that a FakeGpu opened.
polymul::GpuKernels polymul_kernels(Gpu& gpu);
void run_scheme_over(Stream& stream, polymul::Multiplier& multiplier, Arena& arena,
                     const Scheme& scheme, const Task& task);

}  // namespace latcrypt::sim
