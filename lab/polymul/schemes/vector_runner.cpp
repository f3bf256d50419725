#include "lab/polymul/schemes/run.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lab/polymul/schemes/vector_runner.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/exec-inl.h"
#include "core/simd/toeplitz-inl.h"
#include "core/simd/wide_ntt-inl.h"

#if LC_SIMD_PASS
namespace latcrypt::simd::HWY_NAMESPACE {
constexpr auto& run_over_method = polymul::run_scheme_on_thread<Exec>;
}
#endif

#if HWY_ONCE
latcrypt::polymul::HostSchemeRunner latcrypt::polymul::scheme_runner_for(CpuTarget target) {
  using namespace simd;
  return LC_SIMD_PICK(HostSchemeRunner, target, run_over_method);
}
#endif
