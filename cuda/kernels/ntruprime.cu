#include "core/schemes/ntruprime/run.h"
#include "cuda/runtime/exec.h"
#include "cuda/warp/aes.h"
#include "cuda/warp/sort.h"
#include "cuda/warp/toeplitz.h"

namespace latcrypt::cuda {

void run_ntruprime(Queue& queue, Arena& arena, int set, const Task& task) {
  Exec x(queue, arena);
  ntruprime::run(x, set, task);
}

}  // namespace latcrypt::cuda
