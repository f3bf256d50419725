// Falcon's entry point, which each back end instantiates with its executor.
#pragma once

#include "core/schemes/falcon/keygen.h"
#include "core/schemes/falcon/sign.h"
#include "core/schemes/falcon/verify.h"
#include "core/schemes/signature.h"

namespace latcrypt::falcon {

template <class P>
struct Operations : Generator<P>, KeyExpander<P>, SignStages<P>, Verifier<P> {};

// A set is named by its log n.
template <class Exec>
void run(Exec& x, int set, const Task& task) {
  if (set == Falcon512::log_n) {
    run_signature_task<Operations<Falcon512>>(x, task);
  } else {
    run_signature_task<Operations<Falcon1024>>(x, task);
  }
}

}  // namespace latcrypt::falcon
