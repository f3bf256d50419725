// The one interface through which the core reaches a GPU. Every failure is a DeviceError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "core/schemes/scheme.h"

namespace latcrypt {

// A queue of work, done in order and at any time until wait returns. One thread uses it at a time.
class Stream {
 public:
  virtual ~Stream() = default;

  // The host's side of a copy is pinned.
  virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
  virtual void download(void* to, const void* from, std::size_t bytes) = 0;
  virtual void zero(void* data, std::size_t bytes) = 0;
  // The pointers of a task, and the arena, are the device's.
  virtual void run(const Scheme& scheme, Arena& arena, const Task& task) = 0;
  virtual void wait() = 0;
  // Whether waits from now on give up the core. Waking costs tens of microseconds.
  virtual void sleep_in_waits(bool /*sleeps*/) {}
};

// Memory from it may outlive it. Any thread may call it.
class Gpu {
 public:
  virtual ~Gpu() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  // Of the executor behind each stream.
  [[nodiscard]] virtual std::uint32_t width() const = 0;
  // How much scratch memory each stream should keep within.
  [[nodiscard]] virtual std::size_t scratch_budget() const = 0;

  virtual std::unique_ptr<Stream> open_stream() = 0;
  virtual std::shared_ptr<std::uint8_t> allocate(std::size_t bytes) = 0;
  virtual std::shared_ptr<std::uint8_t> allocate_pinned(std::size_t bytes) = 0;
  [[nodiscard]] virtual bool is_pinned(const void* data, std::size_t bytes) const = 0;
};

// Defined by the CUDA back end. In a build without it, this throws.
std::unique_ptr<Gpu> open_gpu();

}  // namespace latcrypt
