// A task of GLP, or an encryption of NTRUEncrypt, over a method, on any executor.
#pragma once

#include "lab/polymul/schemes/glp.h"
#include "lab/polymul/schemes/ntruencrypt.h"

namespace latcrypt::polymul {

template <class Exec>
void run_scheme(const Exec& x, Multiplier& multiplier, const Scheme& scheme, const Task& task) {
  if (scheme.family == "glp") {
    GlpExec<Exec> cutting(x, multiplier);
    glp::run(cutting, scheme.set, task);
    return;
  }
  const ntruencrypt::Set& set = ntruencrypt::sets[scheme.set];
  ntruencrypt::with_capacity(set, [&](auto capacity) {
    NtruEncryptExec<Exec, decltype(capacity)::value>(x, multiplier).encrypt(set, task);
  });
}

template <class Exec>
void run_scheme_on_thread(Multiplier& multiplier, Arena& arena, const Scheme& scheme,
                          const Task& task) {
  run_scheme(Exec(arena), multiplier, scheme, task);
}

}  // namespace latcrypt::polymul
