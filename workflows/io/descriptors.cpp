#include "workflows/io/descriptors.h"

#include <unistd.h>

#include <algorithm>

namespace latcrypt::workflows {
namespace {

constexpr long fewest_kept = 2;  // an input and an output
constexpr long in_passing = 2;   // such as a folder, or the file that an output replaces

// The rest is for what was inherited, the walk and CUDA.
long files_for_workers() {
  const long limit = sysconf(_SC_OPEN_MAX);
  return limit - std::min(limit / 2, 256L);
}

}  // namespace

unsigned workers_within_file_limit(unsigned wanted) {
  return static_cast<unsigned>(
      std::clamp<long>(files_for_workers() / (fewest_kept + in_passing), 1, wanted));
}

std::size_t files_for_each(unsigned workers) {
  return static_cast<std::size_t>(
      std::max(files_for_workers() / workers - in_passing, fewest_kept));
}

}  // namespace latcrypt::workflows
