#include "core/schemes/ntruencrypt/run.h"
#include "cuda/runtime/exec.h"
#include "cuda/warp/toeplitz.h"

namespace latcrypt::cuda {

void run_ntruencrypt(Queue& queue, Arena& arena, int set, const Task& task) {
  Exec x(queue, arena);
  ntruencrypt::run(x, set, task);
}

}  // namespace latcrypt::cuda
