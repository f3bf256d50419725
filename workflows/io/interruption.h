// Leaving nothing behind when a signal ends the process.
#pragma once

#include <functional>
#include <list>

namespace latcrypt::workflows {

// From now on a closed pipe or a file-size limit makes a write fail, and every signal that ends the
// process and can be caught runs every OnSignal first.
void handle_signals();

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
class OnSignal {
 public:
  explicit OnSignal(std::function<void()> action);
  OnSignal(const OnSignal&) = delete;
  OnSignal& operator=(const OnSignal&) = delete;
  ~OnSignal();

 private:
  std::list<std::function<void()>>::iterator place_;
};

}  // namespace latcrypt::workflows
