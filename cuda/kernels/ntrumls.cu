#include "core/schemes/ntrumls/run.h"
#include "cuda/runtime/exec.h"
#include "cuda/warp/toeplitz.h"

namespace latcrypt::cuda {

void run_ntrumls(Queue& queue, Arena& arena, int set, const Task& task) {
  Exec x(queue, arena);
  ntrumls::run(x, set, task);
}

}  // namespace latcrypt::cuda
