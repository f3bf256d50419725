// A CUDA stream, and the checking of CUDA calls.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#include "core/batch/gpu.h"

namespace latcrypt::cuda {

// Throws DeviceError, saying what was being done.
void check(cudaError_t status, const char* doing);

class Queue final : public Stream {
 public:
  explicit Queue(std::uint32_t width);
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  ~Queue() override;

  void upload(void* to, const void* from, std::size_t bytes) override;
  void download(void* to, const void* from, std::size_t bytes) override;
  void zero(void* data, std::size_t bytes) override;
  void run(const Scheme& scheme, Arena& arena, const Task& task) override;
  void wait() override;
  void sleep_in_waits(bool sleeps) override { sleeps_ = sleeps; }

  // For the executor, which is used while an OnOurDevice lives.
  [[nodiscard]] std::uint32_t width() const { return width_; }
  void launch(const void* kernel, std::uint32_t blocks, std::uint32_t threads, void** arguments);
  std::uint32_t read(const std::uint32_t* counter);

  // For a library that queues work of its own.
  [[nodiscard]] cudaStream_t native() const { return stream_; }

 private:
  cudaStream_t stream_ = nullptr;
  cudaEvent_t done_ = nullptr;
  std::uint32_t* counter_ = nullptr;  // pinned, since a copy to other memory blocks in the driver
  std::uint32_t width_;
  bool sleeps_ = false;
};

}  // namespace latcrypt::cuda
