#include "core/schemes/falcon/run.h"
#include "core/schemes/scheme.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/falcon.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/exec-inl.h"
#include "core/simd/fft-inl.h"
#include "core/simd/ntt-inl.h"

#if LC_SIMD_PASS
namespace latcrypt::simd::HWY_NAMESPACE {
constexpr auto& run_falcon = run_with<Exec, falcon::run<Exec>>;
}
#endif

#if HWY_ONCE
namespace latcrypt::simd {
HostRunner falcon_for(CpuTarget target) { return LC_SIMD_PICK(HostRunner, target, run_falcon); }
}  // namespace latcrypt::simd
#endif
