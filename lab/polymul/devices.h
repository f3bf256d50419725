// Carries out plans on the calling thread, or on a GPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "lab/polymul/gpu_kernels.h"
#include "lab/polymul/plan.h"
#include "latcrypt/cpu.h"

namespace latcrypt::polymul {

void multiply_on_cpu(const Plan& plan, const Batch& batch, CpuTarget target = best_cpu_target());

// A stream with its pinned and device memory. One thread uses it at a time.
class GpuLane {
 public:
  explicit GpuLane(const GpuKernels& kernels)
      : gpu_(kernels.gpu), stream_(gpu_.open_stream()), launch_(kernels.launcher_for(*stream_)) {}

  void multiply(const Plan& plan, const Batch& batch);

  // The parts of multiply, for a batch of at most `capacity`. `compute` may be repeated.
  [[nodiscard]] std::uint32_t capacity(const Plan& plan) const;
  void load(const Plan& plan, const Batch& batch);
  void compute(const Plan& plan);
  void wait() { stream_->wait(); }
  void unload(std::int32_t* c);

 private:
  struct Buffer {
    std::shared_ptr<std::uint8_t> data;
    std::size_t size = 0;
  };

  Gpu& gpu_;
  Buffer staging_;
  Buffer memory_;
  std::unique_ptr<Stream> stream_;
  Launcher launch_;

  Batch resident_;
  std::size_t column_bytes_ = 0;
  std::span<std::uint8_t> scratch_;
};

}  // namespace latcrypt::polymul
