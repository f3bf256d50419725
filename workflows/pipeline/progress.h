// Tells an observer about one pass over the input.
#pragma once

#include <utility>

#include "latcrypt/runner.h"

namespace latcrypt::workflows {

class Progress {
 public:
  // What `measure` uses must outlive this object. The engine starts first, so that a pass is timed
  // without that.
  Progress(Runner& runner, const Observer::Measure& measure) : observer_(runner.observer()) {
    runner.engine();
    observer_.begin(measure);
  }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { stop(); }

  void add_items(std::uint64_t count) { observer_.add_items(count); }
  void add_bytes(std::uint64_t count) { observer_.add_bytes(count); }
  void stop() {
    if (!std::exchange(stopped_, true)) {
      observer_.end();
    }
  }

 private:
  Observer& observer_;
  bool stopped_ = false;
};

}  // namespace latcrypt::workflows
