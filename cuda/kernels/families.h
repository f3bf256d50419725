// Each family's entry point on the GPU, under the name that its rows in the registry give.
#pragma once

#include <string_view>

#include "cuda/runtime/queue.h"

namespace latcrypt::cuda {

// Whether this build has code that the current device can run.
cudaError_t probe_kernels();

}  // namespace latcrypt::cuda
