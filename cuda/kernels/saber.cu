#include "core/schemes/saber/run.h"
#include "cuda/runtime/exec.h"
#include "cuda/warp/toeplitz.h"

namespace latcrypt::cuda {

void run_saber(Queue& queue, Arena& arena, int set, const Task& task) {
  Exec x(queue, arena);
  saber::run(x, set, task);
}

}  // namespace latcrypt::cuda
