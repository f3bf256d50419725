#include "core/schemes/sha3/run.h"
#include "cuda/runtime/exec.h"

namespace latcrypt::cuda {

void run_sha3(Queue& queue, Arena& arena, int set, const Task& task) {
  Exec x(queue, arena);
  sha3::run(x, set, task);
}

}  // namespace latcrypt::cuda
