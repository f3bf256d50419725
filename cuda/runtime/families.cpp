// Finds a scheme's kernels by the name of its family.
#include <string>

#include "cuda/runtime/context.h"
#include "cuda/runtime/queue.h"

namespace latcrypt::cuda {

// Each is defined in kernels/NAME.cu.
#define LC_FAMILY(name) void run_##name(Queue& queue, Arena& arena, int set, const Task& task);
#include "generated/staged_families.inc"
#undef LC_FAMILY

void Queue::run(const Scheme& scheme, Arena& arena, const Task& task) {
  const OnOurDevice device;
#define LC_FAMILY(name)                                \
  if (scheme.family == #name) {                        \
    return run_##name(*this, arena, scheme.set, task); \
  }
#include "generated/staged_families.inc"
#undef LC_FAMILY
  throw DeviceError("the GPU has no kernels for " + std::string(scheme.algorithm.name));
}

}  // namespace latcrypt::cuda
