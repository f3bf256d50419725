// Answers a stream of requests, as latcrypt-batch-jobs(1) describes them.
#pragma once

#include <optional>
#include <string>

#include "latcrypt/runner.h"
#include "workflows/io/file.h"
#include "workflows/jobs/causes.h"

namespace latcrypt::workflows {

struct JobSettings {
  std::string requests{};
  std::optional<std::string> key_folder{};       // where named keys are
  std::optional<std::string> passphrase_file{};  // for those
  bool allow_research = false;                   // in making keys
  WordsFor words_for{};                          // without it, a reason is the name of its cause
};

// Writes a reply for each request, in order, until the input ends. Only a few chunks are in flight,
// so give the runner an engine with threads of its own.
Tally answer_requests(Runner& runner, const JobSettings& settings, File& output);

}  // namespace latcrypt::workflows
