// Times methods on one kind of operand, and holds every product to the CPU's schoolbook method.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lab/polymul/gpu_kernels.h"
#include "lab/polymul/plan.h"
#include "lab/polymul/sample.h"

namespace latcrypt::polymul {

struct Benchmark {
  Ring ring;
  OperandKind kind;
  int weight;
  int window;
  double seconds;                      // for each method
  std::optional<std::uint32_t> batch;  // or one that suits the device
};

struct Timing {
  Method method;
  Method chosen;  // differs for `auto`
  std::uint32_t batch;
  double products_per_s;
  std::optional<double> resident_products_per_s{};
};

// Whether the method takes this ring and kind of operand.
bool takes(Method method, const Ring& ring, OperandKind kind);

// The calling thread's CPU time. The methods take turns, and each keeps its best run.
std::vector<Timing> measure_on_cpu(const Benchmark& benchmark, std::span<const Method> candidates);

// The best run by the wall clock: from pinned memory to pinned memory, and with the data resident.
std::vector<Timing> measure_on_gpu(const GpuKernels& kernels, const Benchmark& benchmark,
                                   std::span<const Method> candidates);

}  // namespace latcrypt::polymul
