#include "core/schemes/mldsa/run.h"
#include "core/simd/families.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/mldsa.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/exec-inl.h"
#include "core/simd/ring23-inl.h"

#if LC_SIMD_PASS
namespace latcrypt::simd::HWY_NAMESPACE {
namespace {

void run_mldsa(Arena& arena, int set, const Task& task) {
  Exec x(arena);
  mldsa::run(x, set, task);
}

}  // namespace
}  // namespace latcrypt::simd::HWY_NAMESPACE
#endif

#if HWY_ONCE
namespace latcrypt::simd {

HostRunner mldsa_for(CpuTarget target) { return LC_SIMD_PICK(HostRunner, target, run_mldsa); }

}  // namespace latcrypt::simd
#endif
