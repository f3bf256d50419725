#include "core/schemes/mlkem/run.h"
#include "core/schemes/scheme.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/mlkem.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/exec-inl.h"
#include "core/simd/short_ntt-inl.h"

#if LC_SIMD_PASS
namespace latcrypt::simd::HWY_NAMESPACE {
constexpr auto& run_mlkem = run_with<Exec, mlkem::run<Exec>>;
}
#endif

#if HWY_ONCE
namespace latcrypt::simd {
HostRunner mlkem_for(CpuTarget target) { return LC_SIMD_PICK(HostRunner, target, run_mlkem); }
}  // namespace latcrypt::simd
#endif
