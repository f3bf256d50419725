// Verification of RSA and ECDSA signatures. All of it is public, so none of it is constant-time.
#pragma once

#include "core/schemes/classical/ecdsa.h"
#include "core/schemes/classical/rsa.h"

namespace latcrypt::classical {

// A set is the number of bits of its modulus or curve. The CPU's back ends name their own limbs.
template <class Exec, class L = ring::HalfLimbs>
void run(Exec& x, int set, const Task& task) {
  switch (set) {
    case 256:
      return run_ecdsa<L, Ecdsa<256>>(x, task);
    case 384:
      return run_ecdsa<L, Ecdsa<384>>(x, task);
    case 2048:
      return run_rsa<L, Rsa<2048>>(x, task);
    case 3072:
      return run_rsa<L, Rsa<3072>>(x, task);
    default:
      return run_rsa<L, Rsa<4096>>(x, task);
  }
}

}  // namespace latcrypt::classical
