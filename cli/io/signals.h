// Leaving nothing behind when a signal ends the process.
#pragma once

#include <functional>
#include <list>
#include <shared_mutex>

namespace latcrypt::cli {

// Call before any thread starts. From then on a closed pipe or a file-size limit makes a write
// fail, and SIGINT, SIGTERM and SIGHUP run every OnSignal before they end the process.
void handle_signals();

// While one exists, a signal waits. A thread must not hold two, nor wait for anything meanwhile.
class Uninterrupted {
 public:
  Uninterrupted();

 private:
  std::shared_lock<std::shared_mutex> lock_;
};

// Runs `action`, on another thread, if a signal arrives during this object's life.
class OnSignal {
 public:
  explicit OnSignal(std::function<void()> action);
  OnSignal(const OnSignal&) = delete;
  OnSignal& operator=(const OnSignal&) = delete;
  ~OnSignal();

 private:
  std::list<std::function<void()>>::iterator place_;
};

}  // namespace latcrypt::cli
