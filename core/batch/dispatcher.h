// Spreads a request over the CPU's cores and the GPU's slots. All of them draw chunks from one
// queue: a thread that holds a slot takes a large chunk, any other a small one.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "core/batch/forecast.h"
#include "core/batch/gpu_pool.h"
#include "core/batch/request.h"
#include "core/batch/thread_pool.h"

namespace latcrypt::detail {

// Tests set these. The defaults are for real machines.
struct Tuning {
  CpuTarget target = best_cpu_target();
  GpuOpener open = open_gpu;
  std::uint32_t gpu_chunk = 8192;
  double seconds_worth_a_gpu = 0.3;  // what starting and ending CUDA adds to a process
  double (*clock)() = thread_seconds;
  // A core does about this many items in the time that the GPU takes for the smallest chunk.
  std::size_t items_worth_a_chunk = 256;
  // A thread that finds all slots out waits this long, once, before it computes by itself. A slot
  // that comes back so soon gets the work done sooner than a core would.
  std::chrono::microseconds patience{10000};
};

// A prepared key is about ten times the size of an encoded one, so past this many in a chunk it is
// faster to expand them on the device.
constexpr std::size_t most_uploaded_keys = 32;

class Dispatcher {
 public:
  explicit Dispatcher(const EngineOptions& options, const Tuning& tuning = {});

  // If it throws, every result is `failed` and every output zero.
  void run(const Request& request);

  void expect(std::uint64_t items) { forecast_.expect(items); }
  std::shared_ptr<std::uint8_t> allocate(std::size_t size);
  [[nodiscard]] unsigned threads() const { return threads_; }
  [[nodiscard]] std::string_view devices_used() const;
  [[nodiscard]] GpuPool& gpu() { return gpu_; }
  // The most items of this request that a slot takes at once.
  [[nodiscard]] std::uint32_t gpu_chunk_limit(const Request& request, const Gpu& gpu) const;

 private:
  class Run;

  // Whether the request counts towards starting the GPU.
  [[nodiscard]] bool is_weighed(const Request& request) const {
    return options_.device == Device::automatic && !gpu_.was_started() &&
           request.count >= tuning_.items_worth_a_chunk;
  }

  EngineOptions options_;
  Tuning tuning_;
  unsigned threads_;
  GpuPool gpu_;
  ThreadPool helpers_;
  Forecast forecast_;
  std::atomic<unsigned> callers_{0};
  std::atomic<bool> used_cpu_{false};
  std::atomic<bool> used_gpu_{false};
};

}  // namespace latcrypt::detail
