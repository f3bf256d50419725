#pragma once

#include "core/primitives/keccak_stream.h"
#include "latcrypt/cpu.h"

namespace latcrypt::simd {

// Null for the portable target, and for one that this build lacks.
const keccak::StreamLoops* keccak_for(CpuTarget target);

}  // namespace latcrypt::simd
