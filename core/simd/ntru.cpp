#include "core/schemes/ntru/run.h"
#include "core/schemes/scheme.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/ntru.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/binary-inl.h"
#include "core/simd/exec-inl.h"
#include "core/simd/sort-inl.h"
#include "core/simd/toeplitz-inl.h"

#if LC_SIMD_PASS
namespace latcrypt::simd::HWY_NAMESPACE {
constexpr auto& run_ntru = run_with<Exec, ntru::run<Exec>>;
}
#endif

#if HWY_ONCE
namespace latcrypt::simd {
HostRunner ntru_for(CpuTarget target) { return LC_SIMD_PICK(HostRunner, target, run_ntru); }
}  // namespace latcrypt::simd
#endif
