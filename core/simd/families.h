// Each family's entry point on a vector target. Null for the portable target.
#pragma once

#include "core/schemes/scheme.h"
#include "latcrypt/cpu.h"

namespace latcrypt::simd {

HostRunner falcon_for(CpuTarget target);
HostRunner glp_for(CpuTarget target);
HostRunner mldsa_for(CpuTarget target);
HostRunner mlkem_for(CpuTarget target);
HostRunner ntru_for(CpuTarget target);
HostRunner ntruencrypt_for(CpuTarget target);
HostRunner ntruprime_for(CpuTarget target);
HostRunner saber_for(CpuTarget target);
HostRunner ntrumls_for(CpuTarget target);
HostRunner sha3_for(CpuTarget target);

}  // namespace latcrypt::simd
