// Spreads a request over the CPU's cores and the GPU's slots. All of them draw chunks from one
// queue: a thread that holds a slot takes a large chunk, any other a small one.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "core/batch/chunk.h"
#include "core/batch/fallbacks.h"
#include "core/batch/forecast.h"
#include "core/batch/gpu_pool.h"
#include "core/batch/host.h"
#include "core/batch/pinned_pool.h"
#include "core/batch/request.h"
#include "core/batch/thread_pool.h"
#include "latcrypt/cpu.h"

namespace latcrypt::detail {

// Tests and benchmarks set these. The defaults are for real machines.
struct Tuning {
  CpuTarget target = best_cpu_target();
  GpuOpener open = open_gpu;
  std::uint32_t gpu_chunk = 8192;
  double seconds_worth_a_gpu = 0.3;  // what starting and ending CUDA adds to a process
  double (*clock)() = thread_seconds;
  // A core does about this many items in the time that the GPU takes for the smallest chunk.
  std::size_t items_worth_a_chunk = 256;
  // A thread that finds all slots out waits this long before it computes by itself. A slot
  // that comes back so soon gets the work done sooner than a core would.
  std::chrono::microseconds patience{10000};
  std::function<void(const Scheme&, CpuTarget, const Task&)> on_host = run_on_host;
};

// A prepared key is about ten times the size of an encoded one, so past this many in a chunk it is
// faster to expand them on the device.
constexpr std::size_t most_uploaded_keys = 32;
// One GPU thread hashes slowly, but this spares the host the signed part of an ML-DSA certificate.
constexpr ChunkLimits on_gpu{most_uploaded_keys, 4096};
constexpr ChunkLimits on_core{SIZE_MAX, 1024};

class Dispatcher {
 public:
  explicit Dispatcher(const EngineOptions& options, const Tuning& tuning = {});
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;
  ~Dispatcher();

  // If it throws, every result is `failed` and every output zero.
  void run(const Request& request);

  void expect(std::uint64_t items) { crew().forecast.expect(items); }
  void start_gpu();
  std::shared_ptr<std::uint8_t> allocate(std::size_t size);
  std::shared_ptr<std::uint8_t> borrow_public_column(std::size_t size);
  [[nodiscard]] unsigned threads() const { return threads_; }
  [[nodiscard]] std::string_view devices_used() const;
  [[nodiscard]] GpuPool& gpu() { return crew().gpu; }
  // The most items of this request that a slot takes at once.
  [[nodiscard]] std::uint32_t gpu_chunk_limit(const Request& request, const Gpu& gpu) const;

 private:
  class Run;

  // All that has threads, locks or a GPU, and so belongs to one process. A forked child has none of
  // the threads, may find the locks held for good, and must not call its parent's driver. So it
  // never touches an inherited crew, even to destroy it, and makes its own.
  struct Crew {
    Crew(const EngineOptions& options, const Tuning& tuning);

    unsigned generation;
    Fallbacks fallbacks;
    GpuPool gpu;
    PinnedPool columns;
    ThreadPool helpers;
    Forecast forecast;
    std::atomic<unsigned> callers{0};
  };

  Crew& crew();

  EngineOptions options_;
  Tuning tuning_;
  unsigned threads_;
  std::atomic<Crew*> crew_;
  std::atomic<bool> used_cpu_{false};
  std::atomic<bool> used_gpu_{false};
};

}  // namespace latcrypt::detail
