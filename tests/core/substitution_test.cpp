// Whole schemes over each method of polymul.
#include "lab/polymul/schemes/substitution.h"

#include <gtest/gtest.h>

#include "core/batch/registry.h"
#include "lab/checks/seeded.h"
#include "tests/sim/polymul.h"

namespace latcrypt::test {
namespace {

checks::Transcript transcript_of(const Scheme& scheme, Device device, const detail::Tuning& tuning,
                                 std::size_t count) {
  detail::Dispatcher dispatcher({device, 2}, tuning);
  return checks::run_seeded(dispatcher, scheme.algorithm, count, 3);
}

TEST(Substitution, EveryMethodGivesTheSchemesOwnBytes) {
  for (const auto& [name, methods] : {std::pair{"glp-256-p23", 8U},
                                      {"ees401ep1", 7U},
                                      {"ees1171ep1-pf", 5U},
                                      {"ees1499ep1", 7U}}) {
    const Scheme& scheme = scheme_of(*find_algorithm(name));
    const checks::Transcript own = transcript_of(scheme, Device::cpu, {}, 4);
    EXPECT_EQ(polymul::methods_for(scheme, false).size(), methods) << name;
    for (const polymul::Method method : polymul::methods_for(scheme, false)) {
      for (const CpuTarget target : cpu_targets()) {
        EXPECT_TRUE(transcript_of(scheme, Device::cpu,
                                  substituting(scheme, method, false, {{target}}), 4) == own)
            << name << ", " << info(method).name;
      }
    }
  }
}

TEST(Substitution, TheSimulatedGpuGivesThemTooByTheMethodsKernels) {
  using enum polymul::Method;
  for (const auto& [name, method] : {std::pair{"glp-256-p23", sparse},
                                     {"glp-256-p23", ntt},
                                     {"ees401ep1", tensor},
                                     {"ees401ep2", product_form}}) {
    const Scheme& scheme = scheme_of(*find_algorithm(name));
    sim::FakeGpu gpu;
    static std::atomic<int> launches;
    launches = 0;
    const auto counted = [](Gpu& card) {
      polymul::GpuKernels kernels = sim::polymul_kernels(card);
      kernels.launcher_for = [inner = kernels.launcher_for](Stream& stream) {
        return [launch = inner(stream)](const polymul::Plan& plan, Arena& arena,
                                        const polymul::Batch& batch) {
          ++launches;
          launch(plan, arena, batch);
        };
      };
      return kernels;
    };
    const detail::Tuning tuning =
        substituting(scheme, method, true, {gpu.tuning(), counted, sim::run_scheme_over});
    EXPECT_TRUE(transcript_of(scheme, Device::gpu, tuning, 3) ==
                transcript_of(scheme, Device::cpu, {}, 3))
        << name;
    EXPECT_GT(launches, 0) << name;
  }
}

}  // namespace
}  // namespace latcrypt::test
