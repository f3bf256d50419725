// Times the methods that fit a ring, on each kind of operand and each device.
#include <algorithm>

#include "core/batch/fallbacks.h"
#include "lab/jobs/polymul.h"
#include "latcrypt/cpu.h"

namespace latcrypt::polymul {
namespace {

// The thesis's sparse operands have 64 terms, and a factor of NTRUEncrypt's product forms about 16.
int usual_weight(OperandKind kind) { return kind == OperandKind::product ? 16 : 64; }

}  // namespace

Comparison::Comparison(ComparisonSettings settings) : settings_(std::move(settings)) {
  const Ring& ring = settings_.ring;
  for (const OperandKind kind :
       {OperandKind::full, OperandKind::small, OperandKind::ternary, OperandKind::product}) {
    if (settings_.operand.value_or(kind) == kind) {
      benchmarks_.push_back({ring, kind,
                             settings_.weight.value_or(std::min(usual_weight(kind), ring.n)),
                             settings_.window, settings_.seconds, settings_.batch});
    }
  }
  const Method method = settings_.method.value_or(Method::automatic);
  if (const auto reason = misfit(method, ring)) {
    throw Error(*reason);
  }
  detail::with_gpu_if_any(settings_.engine, [&] { gpu_ = open_gpu(); });
  if (!gpu_ && !info(method).runs_on_cpu()) {
    throw Error(std::string(info(method).name) + " runs on a GPU only");
  }
}

bool Comparison::is_empty() const {
  return std::ranges::all_of(
      benchmarks_, [&](const Benchmark& benchmark) { return candidates(benchmark, true).empty(); });
}

std::vector<Method> Comparison::candidates(const Benchmark& benchmark, bool on_gpu) const {
  std::vector<Method> list;
  for (const MethodInfo& each : methods()) {
    if (settings_.method.value_or(each.method) == each.method && (on_gpu || each.runs_on_cpu()) &&
        takes(each.method, benchmark.ring, benchmark.kind)) {
      list.push_back(each.method);
    }
  }
  return list;
}

void Comparison::run(const OnTiming& on_timing) const {
  for (const Benchmark& benchmark : benchmarks_) {
    const std::vector<Method> on_cpu = candidates(benchmark, false);
    if (settings_.engine.device != Device::gpu && !on_cpu.empty()) {
      for (const Timing& timing : measure_on_cpu(benchmark, on_cpu)) {
        on_timing(benchmark, name_of(best_cpu_target()), timing);
      }
    }
    std::vector<Method> on_gpu = gpu_ ? candidates(benchmark, true) : std::vector<Method>{};
    if (gpu_ && !settings_.method && !cuda_kernels(*gpu_).has_fourier_library() &&
        std::erase(on_gpu, Method::fft) != 0 && settings_.engine.warn) {
      settings_.engine.warn("fft is left out on the GPU, since cuFFT cannot be loaded");
    }
    if (!on_gpu.empty()) {
      for (const Timing& timing : measure_on_gpu(cuda_kernels(*gpu_), benchmark, on_gpu)) {
        on_timing(benchmark, gpu_->name(), timing);
      }
    }
  }
}

}  // namespace latcrypt::polymul
