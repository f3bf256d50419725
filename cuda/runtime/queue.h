// A CUDA stream, and the checking of CUDA calls.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/batch/gpu.h"

namespace latcrypt::polymul {
struct Transforms;
}

namespace latcrypt::cuda {

class Cufft;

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
  void multiply(const polymul::Plan& plan, Arena& arena, const polymul::Batch& batch) override;
  void wait() override;

  // For the executor.
  [[nodiscard]] std::uint32_t width() const { return width_; }
  void launch(const void* kernel, std::uint32_t blocks, std::uint32_t threads, void** arguments);
  std::uint32_t read(const std::uint32_t* counter);
  void fourier(const polymul::Transforms& transforms);

 private:
  cudaStream_t stream_ = nullptr;
  std::unique_ptr<Cufft> cufft_;
  std::uint32_t width_;
};

}  // namespace latcrypt::cuda
