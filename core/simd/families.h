#pragma once

#include "core/schemes/scheme.h"
#include "latcrypt/cpu.h"

namespace latcrypt::simd {

// A scheme's entry point on one of cpu_targets(), the portable one included.
HostRunner runner_for(const Scheme& scheme, CpuTarget target);

}  // namespace latcrypt::simd
