#include "core/schemes/mldsa/run.h"
#include "core/schemes/scheme.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/mldsa.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/exec-inl.h"
#include "core/simd/ntt-inl.h"

#if LC_SIMD_PASS
namespace latcrypt::simd::HWY_NAMESPACE {
constexpr auto& run_mldsa = run_with<Exec, mldsa::run<Exec>>;
}
#endif

#if HWY_ONCE
namespace latcrypt::simd {
HostRunner mldsa_for(CpuTarget target) { return LC_SIMD_PICK(HostRunner, target, run_mldsa); }
}  // namespace latcrypt::simd
#endif
