#include "core/schemes/scheme.h"
#include "core/schemes/sha3/run.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/sha3.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/exec-inl.h"

#if LC_SIMD_PASS
namespace latcrypt::simd::HWY_NAMESPACE {
constexpr auto& run_sha3 = run_with<Exec, sha3::run<Exec>>;
}
#endif

#if HWY_ONCE
namespace latcrypt::simd {
HostRunner sha3_for(CpuTarget target) { return LC_SIMD_PICK(HostRunner, target, run_sha3); }
}  // namespace latcrypt::simd
#endif
