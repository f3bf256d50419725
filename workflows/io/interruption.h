// Leaving nothing behind when a signal ends the process, whose handler calls abandon_outputs.
#pragma once

#include <functional>
#include <list>

namespace latcrypt::workflows {

// While one exists, a signal waits. Its thread must not wait for another meanwhile.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

// Runs `action` if a signal arrives during this object's life. That may be in a handler, on any
// thread, so it must be async-signal-safe.
class OnInterruption {
 public:
  explicit OnInterruption(std::function<void()> action);
  OnInterruption(const OnInterruption&) = delete;
  OnInterruption& operator=(const OnInterruption&) = delete;
  ~OnInterruption();

 private:
  std::list<std::function<void()>>::iterator place_;
};

}  // namespace latcrypt::workflows
