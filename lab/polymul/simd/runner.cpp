#include "lab/polymul/simd/runner.h"

#include "lab/polymul/run.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lab/polymul/simd/runner.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/exec-inl.h"
#include "core/simd/toeplitz-inl.h"
#include "core/simd/wide_ntt-inl.h"
#include "lab/polymul/simd/schoolbook-inl.h"

#if LC_SIMD_PASS
namespace latcrypt::simd::HWY_NAMESPACE {
constexpr auto& run_polymul = polymul::run_on_thread<Exec>;
}
#endif

#if HWY_ONCE
latcrypt::simd::PolymulRunner latcrypt::simd::polymul_for(CpuTarget target) {
  return LC_SIMD_PICK(PolymulRunner, target, run_polymul);
}
#endif
