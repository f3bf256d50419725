// Who used which key. Any thread may write to it.
#pragma once

#include <sys/socket.h>

#include <mutex>

#include "latcrypt/runner.h"
#include "workflows/io/file.h"
#include "workflows/jobs/job.h"

namespace latcrypt::workflows {

class UseLog {
 public:
  // Without a path, it records nothing.
  UseLog(const std::optional<std::string>& path, Observer& observer);

  // If it cannot, it fails the jobs and gives false, so that no key is used off the record.
  bool record(const ucred& peer, std::span<Job> jobs);

 private:
  File file_;
  Observer& observer_;
  std::mutex mutex_;
  bool failing_ = false;
};

}  // namespace latcrypt::workflows
