#include "core/schemes/falcon/run.h"
#include "cuda/runtime/exec.h"
#include "cuda/warp/ntt.h"

namespace latcrypt::cuda {

void run_falcon(Queue& queue, Arena& arena, int set, const Task& task) {
  Exec x(queue, arena);
  falcon::run(x, set, task);
}

}  // namespace latcrypt::cuda
