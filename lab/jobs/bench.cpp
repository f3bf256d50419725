#include "lab/jobs/bench.h"

#include <array>

#include "core/batch/access.h"
#include "core/batch/fallbacks.h"
#include "core/batch/registry.h"
#include "lab/polymul/schemes/substitution.h"

namespace latcrypt::lab {
namespace {

struct TimedOperation {
  std::string_view name;
  Op op;
  bool unpadded = false;
};

constexpr auto timed_operations =
    std::to_array<TimedOperation>({{"keygen", Op::generate},
                                   {"sign", Op::sign},
                                   {"verify", Op::verify},
                                   {"encapsulate", Op::encapsulate},
                                   {"decapsulate", Op::decapsulate},
                                   {"encrypt", Op::encrypt},
                                   {"decrypt", Op::decrypt},
                                   {"encrypt-unpadded", Op::encrypt, true},
                                   {"decrypt-unpadded", Op::decrypt, true}});

bool is_wanted(const BenchSettings& settings, const Algorithm& algorithm,
               const TimedOperation& operation, bool distinct_keys) {
  if ((settings.algorithm != nullptr ? settings.algorithm != &algorithm : algorithm.is_composite) ||
      (settings.operation && *settings.operation != operation.name) ||
      (settings.method && !polymul::is_substituted(operation.op))) {
    return false;
  }
  return operation.op == Op::generate
             ? distinct_keys
             : kind_with(operation.op) == algorithm.kind &&
                   settings.distinct_keys.value_or(distinct_keys) == distinct_keys;
}

}  // namespace

std::vector<NamedBenchmark> plan_benchmarks(const BenchSettings& settings) {
  std::vector<NamedBenchmark> plan;
  for (const Algorithm* algorithm : algorithms()) {
    for (const TimedOperation& operation : timed_operations) {
      for (const bool distinct_keys : {false, true}) {
        if (is_wanted(settings, *algorithm, operation, distinct_keys)) {
          plan.push_back({operation.name,
                          {algorithm, operation.op, distinct_keys, settings.batch.value_or(0),
                           settings.seconds, operation.unpadded}});
        }
      }
    }
  }
  return plan;
}

std::vector<Engine> open_each_device(const EngineOptions& options, const BenchSettings& settings) {
  const detail::Tuning tuning =
      settings.method ? polymul::substituting(scheme_of(*settings.algorithm), *settings.method,
                                              options.device != Device::cpu)
                      : detail::Tuning{};
  std::vector<Engine> engines;
  const auto open = [&](Device device) {
    auto dispatcher = std::make_unique<detail::Dispatcher>(
        EngineOptions{device, options.threads, options.warn}, tuning);
    detail::Access::owned_dispatcher(engines.emplace_back()) = std::move(dispatcher);
  };
  if (settings.method && !info(*settings.method).runs_on_cpu()) {
    open(Device::gpu);
    return engines;
  }
  if (options.device != Device::gpu) {
    open(Device::cpu);
  }
  detail::with_gpu_if_any(options, [&] { open(Device::gpu); });
  return engines;
}

void run_benchmarks(std::vector<Engine>& engines, const std::vector<NamedBenchmark>& plan,
                    const OnMeasurement& on_measurement) {
  for (const NamedBenchmark& planned : plan) {
    for (Engine& engine : engines) {
      NamedBenchmark sized = planned;
      if (sized.benchmark.batch == 0) {
        sized.benchmark.batch = checks::suitable_batch(engine, planned.benchmark);
      }
      on_measurement(sized, engine, checks::measure(engine, sized.benchmark));
    }
  }
}

}  // namespace latcrypt::lab
