// A stream with its pinned and device memory: carries one task at a time to the GPU and back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/batch/gpu.h"

namespace latcrypt::detail {

class Slot {
 public:
  explicit Slot(Gpu& gpu) : gpu_(gpu), stream_(gpu.open_stream()) {}

  // `task` has the host's pointers. Whatever happens, the slot then holds no secret, as far as the
  // device still obeys.
  void run(const Scheme& scheme, const Task& task);

  // The parts of run. `compute` may be repeated, each time on fresh randomness.
  void load(const Scheme& scheme, const Task& task);
  void compute();
  void unload();
  void wait() { stream_->wait(); }

  void sleep_in_waits(bool sleeps) { stream_->sleep_in_waits(sleeps); }

 private:
  // Reused, and replaced by a larger one when needed.
  struct Buffer {
    std::shared_ptr<std::uint8_t> data;
    std::size_t size = 0;

    [[nodiscard]] std::span<std::uint8_t> span() const { return {data.get(), size}; }
  };

  struct Download {
    void* host;
    void* staged;  // or null, if `host` is pinned
    const void* device;
    std::size_t bytes;
    bool secret;
  };

  template <class In, class Out>
  void each_transfer(In input, Out output);
  void reserve();
  void abandon() noexcept;

  Gpu& gpu_;
  Buffer staging_;
  Buffer memory_;
  std::unique_ptr<Stream> stream_;

  const Scheme* scheme_ = nullptr;
  Task task_;
  std::vector<const std::uint8_t*> prepared_keys_;
  std::vector<Download> downloads_;
  std::span<std::uint8_t> staged_inputs_;
  std::span<std::uint8_t> scratch_;
  std::size_t memory_used_ = 0;
};

}  // namespace latcrypt::detail
