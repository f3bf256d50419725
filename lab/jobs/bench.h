// Measures each chosen operation of each algorithm, on each device by itself.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lab/checks/measure.h"
#include "lab/polymul/problem.h"

namespace latcrypt::lab {

// What is left empty takes every choice.
struct BenchSettings {
  const Algorithm* algorithm;
  std::optional<std::string> operation;
  std::optional<bool> distinct_keys;  // key generation has no other kind
  std::optional<std::size_t> batch;   // or one that suits the device
  double seconds;
  std::optional<polymul::Method> method;  // for the algorithm's products, in place of its own
};

struct NamedBenchmark {
  std::string_view operation;  // "keygen", "encrypt-unpadded"
  checks::Benchmark benchmark;
};

// Empty if the algorithm lacks the operation.
std::vector<NamedBenchmark> plan_benchmarks(const BenchSettings& settings);

// The CPU, the GPU or both, in that order. Throws Error, with those that do, if the method does not
// fit.
std::vector<Engine> open_each_device(const EngineOptions& options, const BenchSettings& settings);

using OnMeasurement =
    std::function<void(const NamedBenchmark&, const Engine&, const checks::Measurement&)>;
void run_benchmarks(std::vector<Engine>& engines, const std::vector<NamedBenchmark>& plan,
                    const OnMeasurement& on_measurement);

}  // namespace latcrypt::lab
