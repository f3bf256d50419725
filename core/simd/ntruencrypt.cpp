#include "core/schemes/ntruencrypt/run.h"
#include "core/schemes/scheme.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/ntruencrypt.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/exec-inl.h"
#include "core/simd/toeplitz-inl.h"

#if LC_SIMD_PASS
namespace latcrypt::simd::HWY_NAMESPACE {
constexpr auto& run_ntruencrypt = run_with<Exec, ntruencrypt::run<Exec>>;
}
#endif

#if HWY_ONCE
namespace latcrypt::simd {
HostRunner ntruencrypt_for(CpuTarget target) {
  return LC_SIMD_PICK(HostRunner, target, run_ntruencrypt);
}
}  // namespace latcrypt::simd
#endif
