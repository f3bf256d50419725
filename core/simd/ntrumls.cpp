#include "core/schemes/ntrumls/run.h"
#include "core/schemes/scheme.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/ntrumls.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/exec-inl.h"
#include "core/simd/toeplitz-inl.h"

#if LC_SIMD_PASS
namespace latcrypt::simd::HWY_NAMESPACE {
constexpr auto& run_ntrumls = run_with<Exec, ntrumls::run<Exec>>;
}
#endif

#if HWY_ONCE
namespace latcrypt::simd {
HostRunner ntrumls_for(CpuTarget target) { return LC_SIMD_PICK(HostRunner, target, run_ntrumls); }
}  // namespace latcrypt::simd
#endif
