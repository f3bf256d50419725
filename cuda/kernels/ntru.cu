#include "core/schemes/ntru/run.h"
#include "cuda/runtime/exec.h"
#include "cuda/warp/sort.h"
#include "cuda/warp/toeplitz.h"

namespace latcrypt::cuda {

void run_ntru(Queue& queue, Arena& arena, int set, const Task& task) {
  Exec x(queue, arena);
  ntru::run(x, set, task);
}

}  // namespace latcrypt::cuda
