// Decides which jobs of a batch use a prepared key, and which bring theirs for the engine to
// expand.
#pragma once

#include <vector>

#include "workflows/jobs/cache.h"
#include "workflows/jobs/job.h"

namespace latcrypt::workflows {

// The raw key of a job. Throws Failure if it is not base64.
SecretBytes decode_key(const Job& job);

template <class Key>
struct KeyPlan {
  // `jobs` share an operation and an algorithm. One whose key proves unusable is failed, and is in
  // neither list.
  KeyPlan(std::span<Job* const> jobs, Cache<Key>& cache);

  std::vector<Key> table;
  std::vector<std::pair<Job*, std::uint32_t>> prepared;  // each with its row of `table`
  std::vector<Job*> one_time;
};

extern template struct KeyPlan<SecretKey>;
extern template struct KeyPlan<PublicKey>;

}  // namespace latcrypt::workflows
