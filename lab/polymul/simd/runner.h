// polymul's entry point on a vector target. Null for the portable target.
#pragma once

#include "core/schemes/arena.h"
#include "lab/polymul/plan.h"
#include "latcrypt/cpu.h"

namespace latcrypt::simd {

using PolymulRunner = void (*)(Arena& arena, const polymul::Plan& plan,
                               const polymul::Batch& batch);

PolymulRunner polymul_for(CpuTarget target);

}  // namespace latcrypt::simd
