#include "core/schemes/mlkem/run.h"
#include "cuda/runtime/exec.h"
#include "cuda/warp/ntt.h"

namespace latcrypt::cuda {

void run_mlkem(Queue& queue, Arena& arena, int set, const Task& task) {
  Exec x(queue, arena);
  mlkem::run(x, set, task);
}

}  // namespace latcrypt::cuda
