// Runs the jobs of a chunk as a few calls of the engine.
#pragma once

#include <vector>

#include "workflows/jobs/cache.h"
#include "workflows/jobs/job.h"

namespace latcrypt::workflows {

// A prepared key takes up to about 130 KB.
struct PreparedKeys {
  Cache<SecretKey> secret_keys{1024};
  Cache<PublicKey> public_keys{1024};
};

// What the results of some jobs point into.
struct JobOutputs {
  std::vector<std::shared_ptr<std::uint8_t>> public_columns;
  std::vector<SecretBytes> secret_columns;
};

// Decides every one of `jobs`, which have been admitted. Throws only if the engine does.
JobOutputs run_batches(std::span<Job* const> jobs, Engine& engine, PreparedKeys& keys);

}  // namespace latcrypt::workflows
