// Measures each chosen operation of each algorithm, on each device by itself.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lab/checks/measure.h"

namespace latcrypt::lab {

// What is left empty takes every choice.
struct BenchSettings {
  const Algorithm* algorithm;
  std::optional<std::string> operation;
  std::optional<bool> distinct_keys;  // key generation has no other kind
  std::optional<std::size_t> batch;   // or one that suits the device
  double seconds;
};

struct NamedBenchmark {
  std::string_view operation;  // "keygen", "encrypt-unpadded"
  checks::Benchmark benchmark;
};

// Empty if the algorithm lacks the operation.
std::vector<NamedBenchmark> plan_benchmarks(const BenchSettings& settings);

// The CPU, the GPU or both, in that order.
std::vector<Engine> open_each_device(const EngineOptions& options);

using OnMeasurement =
    std::function<void(const NamedBenchmark&, const Engine&, const checks::Measurement&)>;
void run_benchmarks(std::vector<Engine>& engines, const std::vector<NamedBenchmark>& plan,
                    const OnMeasurement& on_measurement);

}  // namespace latcrypt::lab
