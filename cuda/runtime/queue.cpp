#include "cuda/runtime/queue.h"

#include <string>

#include "cuda/kernels/families.h"
#include "cuda/runtime/context.h"

namespace latcrypt::cuda {

void check(cudaError_t status, const char* doing) {
  if (status != cudaSuccess) {
    throw DeviceError(std::string("the GPU failed while ") + doing + ": " +
                      cudaGetErrorString(status));
  }
}

Queue::Queue(std::uint32_t width) : width_(width) {
  const OnOurDevice device;
  check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "making a stream");
}

Queue::~Queue() {
  const OnOurDevice device;
  cudaStreamDestroy(stream_);
}

void Queue::upload(void* to, const void* from, std::size_t bytes) {
  const OnOurDevice device;
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream_), "receiving data");
}

void Queue::download(void* to, const void* from, std::size_t bytes) {
  const OnOurDevice device;
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream_), "returning data");
}

void Queue::zero(void* data, std::size_t bytes) {
  const OnOurDevice device;
  check(cudaMemsetAsync(data, 0, bytes, stream_), "clearing memory");
}

void Queue::wait() {
  const OnOurDevice device;
  check(cudaStreamSynchronize(stream_), "computing");
}

void Queue::launch(const void* kernel, std::uint32_t blocks, std::uint32_t threads,
                   void** arguments) {
  check(cudaLaunchKernel(kernel, dim3(blocks), dim3(threads), arguments, 0, stream_),
        "starting a kernel");
}

std::uint32_t Queue::read(const std::uint32_t* counter) {
  std::uint32_t value = 0;
  download(&value, counter, sizeof value);
  wait();
  return value;
}

}  // namespace latcrypt::cuda
