// The core's Gpu, on the first CUDA device that the process can see.
#include <algorithm>
#include <map>
#include <mutex>
#include <string>

#include "cuda/kernels/families.h"
#include "cuda/runtime/context.h"
#include "cuda/runtime/queue.h"

namespace latcrypt {
namespace cuda {
namespace {

// Where the pinned blocks are. Asking the driver would take a lock for every column of every chunk.
class PinnedBlocks {
 public:
  void add(const void* data, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    starts_by_end_[address(data) + bytes] = address(data);
  }

  void remove(const void* data, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    starts_by_end_.erase(address(data) + bytes);
  }

  bool contain(const void* data, std::size_t bytes) const {
    const std::lock_guard lock(mutex_);
    const auto block = starts_by_end_.lower_bound(address(data) + bytes);
    return block != starts_by_end_.end() && block->second <= address(data);
  }

 private:
  static std::uintptr_t address(const void* data) { return reinterpret_cast<std::uintptr_t>(data); }

  mutable std::mutex mutex_;
  std::map<std::uintptr_t, std::uintptr_t> starts_by_end_;
};

class Card final : public Gpu {
 public:
  Card() {
    start_cuda();
    const OnOurDevice device;
    require(cudaGetDeviceProperties(&properties_, our_device));
    if (const cudaError_t status = probe_kernels(); status != cudaSuccess) {
      throw DeviceError("no usable GPU: this build's kernels do not load on the " +
                        std::string(properties_.name) + ": " + cudaGetErrorString(status));
    }
    std::size_t total = 0;
    require(cudaMemGetInfo(&free_at_start_, &total));
  }

  [[nodiscard]] std::string name() const override { return properties_.name; }

  // Several streams run at once, so each needs to fill only a part of the card.
  [[nodiscard]] std::uint32_t width() const override {
    return 32 * static_cast<std::uint32_t>(properties_.multiProcessorCount);
  }

  [[nodiscard]] std::size_t scratch_budget() const override {
    return std::min(std::size_t{1} << 30, free_at_start_ / 32);
  }

  std::unique_ptr<Stream> open_stream() override { return std::make_unique<Queue>(width()); }

  std::shared_ptr<std::uint8_t> allocate(std::size_t bytes) override {
    const OnOurDevice device;
    void* data = nullptr;
    check(cudaMalloc(&data, bytes), "allocating memory");
    return {static_cast<std::uint8_t*>(data), [](void* block) {
              const OnOurDevice again;
              cudaFree(block);
            }};
  }

  std::shared_ptr<std::uint8_t> allocate_pinned(std::size_t bytes) override {
    const OnOurDevice device;
    void* data = nullptr;
    check(cudaMallocHost(&data, bytes), "pinning memory");
    pinned_->add(data, bytes);
    return {static_cast<std::uint8_t*>(data), [pinned = pinned_, bytes](void* block) {
              pinned->remove(block, bytes);
              const OnOurDevice again;
              cudaFreeHost(block);
            }};
  }

  [[nodiscard]] bool is_pinned(const void* data, std::size_t bytes) const override {
    return pinned_->contain(data, bytes);
  }

 private:
  cudaDeviceProp properties_{};
  std::size_t free_at_start_ = 0;
  std::shared_ptr<PinnedBlocks> pinned_ = std::make_shared<PinnedBlocks>();
};

}  // namespace
}  // namespace cuda

std::unique_ptr<Gpu> open_gpu() { return std::make_unique<cuda::Card>(); }

}  // namespace latcrypt
