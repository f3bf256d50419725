// The executor (see schemes/task.h) of one CPU thread with vectors.
#if defined(LATCRYPT_SIMD_EXEC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_EXEC_INL_H
#undef LATCRYPT_SIMD_EXEC_INL_H
#else
#define LATCRYPT_SIMD_EXEC_INL_H
#endif

#include <cstdint>

#include "core/schemes/host_exec.h"
#include "core/simd/keccak-inl.h"
#include "core/simd/team-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {

// Flattening compiles a stage's portable code, lambdas included, for this target.
struct Exec : HostExec {
  using HostExec::HostExec;
  using Words [[gnu::vector_size(32)]] = std::uint32_t;

  template <class Stage>
  [[gnu::flatten]] static void teams(std::uint32_t count, const Stage& stage) {
    for (std::uint32_t i = 0; i < count; ++i) {
      stage(Team{}, i);
    }
  }

  template <class Stage>
  [[gnu::flatten]] static void items(std::uint32_t count, const Stage& stage) {
    HostExec::items(count, stage);
  }

  template <class Stage>
  [[gnu::flatten]] static void lanes(std::uint32_t count, const Stage& stage) {
    using Doubles [[gnu::vector_size(HWY_MAX_BYTES)]] = double;
    using Shape = LaneShape<Doubles, 1>;
    for (std::uint32_t i = 0; i < count; i += Shape::count) {
      stage(Shape{}, i, count);
    }
  }

  template <class Stage>
  [[gnu::flatten]] static void sponges(std::uint32_t count, const Stage& stage) {
    for (std::uint32_t i = 0; i < count; i += KeccakLanes::count) {
      run_sponges<KeccakLanes>(stage, i, count);
    }
  }
};

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
