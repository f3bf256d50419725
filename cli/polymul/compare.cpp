// latcrypt polymul --bench
#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "cli/polymul/modes.h"
#include "cli/support/console.h"
#include "core/batch/fallbacks.h"
#include "formats/encoding/json.h"
#include "lab/polymul/measure.h"

namespace latcrypt::cli {
namespace {

using polymul::Benchmark;
using polymul::Method;
using polymul::OperandKind;
using polymul::Timing;

// In the order of OperandKind.
constexpr std::array<std::string_view, 4> kind_names{"full", "small", "ternary", "product"};
constexpr std::uint64_t most_batch_coefficients = 1 << 26;

// The thesis's sparse operands have 64 terms, and a factor of NTRUEncrypt's product forms about 16.
int default_weight(OperandKind kind) { return kind == OperandKind::product ? 16 : 64; }

std::vector<Benchmark> chosen_benchmarks(const Arguments& arguments) {
  const polymul::Ring ring = chosen_ring(arguments).ring;
  const auto only = arguments.choice(option::operand, {"full", "small", "ternary", "product"});
  const auto weight = arguments.integer(option::weight, 0, ring.at(1));
  const auto batch = arguments.integer(option::products, 1, most_batch_coefficients / ring.at(1));
  std::vector<Benchmark> benchmarks;
  for (std::size_t i = 0; i < kind_names.size(); ++i) {
    const auto kind = static_cast<OperandKind>(i);
    if (!only || *only == kind_names.at(i)) {
      benchmarks.push_back(
          {ring, kind, weight ? static_cast<int>(*weight) : std::min(default_weight(kind), ring.n),
           chosen_window(arguments), chosen_seconds(arguments, option::seconds_each, "0.1"),
           batch ? std::optional(static_cast<std::uint32_t>(*batch)) : std::nullopt});
    }
  }
  return benchmarks;
}

std::vector<Method> candidates(const Benchmark& benchmark, std::optional<Method> only, bool gpu) {
  std::vector<Method> list;
  for (const polymul::MethodInfo& each : polymul::methods()) {
    if (only.value_or(each.method) == each.method && (gpu || each.runs_on_cpu()) &&
        takes(each.method, benchmark.ring, benchmark.kind)) {
      list.push_back(each.method);
    }
  }
  return list;
}

template <class Count, class Rate>
std::string text_row(std::string_view operand, std::string_view device, std::string_view method,
                     Count batch, Rate microseconds, Rate rate, std::string_view resident) {
  std::ostringstream row;
  row << std::fixed << std::left << std::setw(14) << operand << std::setw(7) << device
      << std::setw(22) << method << std::right << std::setw(7) << batch << std::setprecision(3)
      << std::setw(14) << microseconds << std::setprecision(0) << std::setw(12) << rate
      << std::setw(resident.empty() ? 0 : 13) << resident << "\n";
  return row.str();
}

void report(bool json, const Benchmark& benchmark, std::string_view hardware,
            const Timing& timing) {
  const auto& resident = timing.resident_products_per_s;
  const std::string_view device = resident ? "gpu" : "cpu";
  const double microseconds = 1e6 / timing.products_per_s;
  std::string operand(kind_names.at(static_cast<std::size_t>(benchmark.kind)));
  std::string method(info(timing.method).name);
  formats::JsonLine line;
  line.string("ring", kind_of(benchmark.ring)).integer("n", benchmark.ring.at(1));
  line.integer("modulus", benchmark.ring.q).string("operand", operand);
  if (benchmark.kind >= OperandKind::ternary) {
    line.integer("weight", static_cast<std::uint64_t>(benchmark.weight));
    operand.append(" ").append(std::to_string(benchmark.weight));
  }
  line.string("method", method);
  if (timing.method == Method::automatic) {
    line.string("chosen", info(timing.chosen).name);
    method.append(" (").append(info(timing.chosen).name).append(")");
  } else if (timing.method == Method::sliding_window) {
    line.integer("window", static_cast<std::uint64_t>(benchmark.window));
  }
  line.string("device", device).string("hardware", hardware).integer("batch", timing.batch);
  line.number("ops_per_s", timing.products_per_s).number("us_per_op", microseconds);
  if (resident) {
    line.number("resident_ops_per_s", *resident);
  }
  print(json ? line.line()
             : text_row(operand, device, method, timing.batch, microseconds, timing.products_per_s,
                        resident ? std::to_string(std::llround(*resident)) : ""));
  flush_output();
}

}  // namespace

void compare_methods(const Arguments& arguments) {
  const std::vector<Benchmark> benchmarks = chosen_benchmarks(arguments);
  const std::optional<Method> only = chosen_method(arguments);
  if (const auto reason = misfit(only.value_or(Method::automatic), benchmarks[0].ring)) {
    throw Failure("", *reason);
  }
  const Device device = chosen_device(arguments);
  std::unique_ptr<Gpu> gpu;
  detail::with_gpu_if_any(engine_options(arguments), [&] { gpu = open_gpu(); });
  if (only && !gpu && !info(*only).runs_on_cpu()) {
    throw Failure("", std::string(info(*only).name) + " runs on a GPU only");
  }
  if (only && std::ranges::all_of(benchmarks, [&](const Benchmark& benchmark) {
        return candidates(benchmark, only, true).empty();
      })) {
    throw arguments.usage_error(std::string(info(*only).name) + " does not take this --operand");
  }

  const bool json = arguments.has(option::json);
  print(json ? ""
             : text_row<std::string_view, std::string_view>("a", "device", "method", "batch",
                                                            "us each", "products/s",
                                                            gpu ? "resident/s" : ""));
  for (const Benchmark& benchmark : benchmarks) {
    const std::vector<Method> on_cpu = candidates(benchmark, only, false);
    if (device != Device::gpu && !on_cpu.empty()) {
      for (const Timing& timing : measure_on_cpu(benchmark, on_cpu)) {
        report(json, benchmark, name_of(best_cpu_target()), timing);
      }
    }
    std::vector<Method> on_gpu = gpu ? candidates(benchmark, only, true) : std::vector<Method>{};
    if (gpu && !only && !polymul::cuda_kernels(*gpu).has_fourier_library() &&
        std::erase(on_gpu, Method::fft) != 0) {
      warn("fft is left out on the GPU, since cuFFT cannot be loaded");
    }
    if (!on_gpu.empty()) {
      for (const Timing& timing : measure_on_gpu(polymul::cuda_kernels(*gpu), benchmark, on_gpu)) {
        report(json, benchmark, gpu->name(), timing);
      }
    }
  }
}

}  // namespace latcrypt::cli
