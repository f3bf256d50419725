#include "core/schemes/classical/run.h"
#include "cuda/runtime/exec.h"

namespace latcrypt::cuda {

void run_classical(Queue& queue, Arena& arena, int set, const Task& task) {
  Exec x(queue, arena);
  classical::run(x, set, task);
}

}  // namespace latcrypt::cuda
