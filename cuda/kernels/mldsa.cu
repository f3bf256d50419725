#include "core/schemes/mldsa/run.h"
#include "cuda/runtime/exec.h"
#include "cuda/warp/ntt.h"

namespace latcrypt::cuda {

void run_mldsa(Queue& queue, Arena& arena, int set, const Task& task) {
  Exec x(queue, arena);
  mldsa::run(x, set, task);
}

}  // namespace latcrypt::cuda
