#include "core/schemes/glp/run.h"
#include "core/schemes/scheme.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/glp.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/exec-inl.h"
#include "core/simd/wide_ntt-inl.h"

#if LC_SIMD_PASS
namespace latcrypt::simd::HWY_NAMESPACE {
constexpr auto& run_glp = run_with<Exec, glp::run<Exec>>;
}
#endif

#if HWY_ONCE
namespace latcrypt::simd {
HostRunner glp_for(CpuTarget target) { return LC_SIMD_PICK(HostRunner, target, run_glp); }
}  // namespace latcrypt::simd
#endif
