// For files that Highway compiles once per instruction set, each in a namespace of its own.
#pragma once

#include "latcrypt/cpu.h"

// Whether the current pass is for one of our targets.
#define LC_SIMD_PASS (HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_NEON)

// The address of `name` as compiled for `target`, or null.
#define LC_SIMD_PICK(Pointer, target, name)                                    \
  ((target) == CpuTarget::avx512 ? static_cast<Pointer>(HWY_CHOOSE_AVX3(name)) \
   : (target) == CpuTarget::avx2 ? static_cast<Pointer>(HWY_CHOOSE_AVX2(name)) \
   : (target) == CpuTarget::neon ? static_cast<Pointer>(HWY_CHOOSE_NEON(name)) \
                                 : static_cast<Pointer>(nullptr))
