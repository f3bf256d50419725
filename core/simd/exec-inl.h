// The executor (see schemes/task.h) of one CPU thread with vectors.
#if defined(LATCRYPT_SIMD_EXEC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_SIMD_EXEC_INL_H
#undef LATCRYPT_SIMD_EXEC_INL_H
#else
#define LATCRYPT_SIMD_EXEC_INL_H
#endif

#include <algorithm>
#include <cstdint>

#include "core/primitives/sha512.h"
#include "core/schemes/host_exec.h"
#include "core/simd/block-inl.h"

#if LC_SIMD_PASS
HWY_BEFORE_NAMESPACE();
namespace latcrypt::simd::HWY_NAMESPACE {

// Up to a job for each 64-bit lane, all of one size.
void hash_together(const sha512::Job* jobs, int count);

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
    using Shape = LaneShape<Team::Doubles, 1>;
    for (std::uint32_t i = 0; i < count; i += Shape::count) {
      stage(Shape{}, i, count);
    }
  }

  template <class Stage>
  [[gnu::flatten]] static void sponges(std::uint32_t count, const Stage& stage) {
    for (std::uint32_t i = 0; i < count; i += KeccakLanes::count) {
      run_sponges<KeccakLanes, SamplingView>(stage, i, count);
    }
  }

  template <class Stage>
  [[gnu::flatten]] static void hashes(std::uint32_t count, const Stage& stage) {
    constexpr std::uint32_t lanes = KeccakLanes::count;
    for (std::uint32_t first = 0; first < count; first += lanes) {
      const auto hash_all = [&](auto job_of) {
        const std::uint32_t used = std::min(lanes, count - first);
        sha512::Job jobs[lanes];
        for (std::uint32_t lane = 0; lane < used; ++lane) {
          jobs[lane] = job_of(first + lane);
        }
        hash_together(jobs, static_cast<int>(used));
      };
      hash_all([&](std::uint32_t i) { return stage.first(i); });
      if constexpr (sha512::HasSecond<Stage>) {
        hash_all([&](std::uint32_t i) { return stage.second(i); });
      }
    }
  }
};

}  // namespace latcrypt::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
