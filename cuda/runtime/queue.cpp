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
  if (done_ != nullptr) {
    cudaEventDestroy(done_);
  }
  if (counter_ != nullptr) {
    cudaFreeHost(counter_);
  }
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

// Waiting for a stream spins, and waiting for a blocking event sleeps.
void Queue::wait() {
  const OnOurDevice device;
  if (!sleeps_) {
    check(cudaStreamSynchronize(stream_), "computing");
    return;
  }
  if (done_ == nullptr) {
    check(cudaEventCreateWithFlags(&done_, cudaEventBlockingSync | cudaEventDisableTiming),
          "making an event");
  }
  check(cudaEventRecord(done_, stream_), "computing");
  check(cudaEventSynchronize(done_), "computing");
}

void Queue::launch(const void* kernel, std::uint32_t blocks, std::uint32_t threads,
                   void** arguments) {
  check(cudaLaunchKernel(kernel, dim3(blocks), dim3(threads), arguments, 0, stream_),
        "starting a kernel");
}

std::uint32_t Queue::read(const std::uint32_t* counter) {
  if (counter_ == nullptr) {
    check(cudaMallocHost(reinterpret_cast<void**>(&counter_), sizeof *counter_), "pinning memory");
  }
  download(counter_, counter, sizeof *counter_);
  wait();
  return *counter_;
}

}  // namespace latcrypt::cuda
