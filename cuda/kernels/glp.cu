#include "core/schemes/glp/run.h"
#include "cuda/runtime/exec.h"
#include "cuda/warp/wide_ntt.h"

namespace latcrypt::cuda {

void run_glp(Queue& queue, Arena& arena, int set, const Task& task) {
  Exec x(queue, arena);
  glp::run(x, set, task);
}

}  // namespace latcrypt::cuda
