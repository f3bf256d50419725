#include <stdexcept>

#include "core/schemes/falcon/run.h"
#include "core/schemes/glp/run.h"
#include "core/schemes/mldsa/run.h"
#include "core/schemes/mlkem/run.h"
#include "core/schemes/ntru/run.h"
#include "core/schemes/ntruencrypt/run.h"
#include "core/schemes/ntrumls/run.h"
#include "core/schemes/ntruprime/run.h"
#include "core/schemes/saber/run.h"
#include "cuda/warp/aes.h"
#include "cuda/warp/ntt.h"
#include "cuda/warp/sort.h"
#include "cuda/warp/toeplitz.h"
#include "cuda/warp/wide_ntt.h"
#include "tests/sim/warp.h"

namespace latcrypt::sim {

void run_kernels(Exec& x, const Scheme& scheme, const Task& task) {
  if (scheme.family == "ml-dsa") {
    mldsa::run(x, scheme.set, task);
  } else if (scheme.family == "falcon") {
    falcon::run(x, scheme.set, task);
  } else if (scheme.family == "ml-kem") {
    mlkem::run(x, scheme.set, task);
  } else if (scheme.family == "ntru") {
    ntru::run(x, scheme.set, task);
  } else if (scheme.family == "ntruprime") {
    ntruprime::run(x, scheme.set, task);
  } else if (scheme.family == "saber") {
    saber::run(x, scheme.set, task);
  } else if (scheme.family == "ntru-mls") {
    ntrumls::run(x, scheme.set, task);
  } else if (scheme.family == "ntruencrypt") {
    ntruencrypt::run(x, scheme.set, task);
  } else if (scheme.family == "glp") {
    glp::run(x, scheme.set, task);
  } else {
    throw std::logic_error("the simulated GPU lacks this family");
  }
}

}  // namespace latcrypt::sim
