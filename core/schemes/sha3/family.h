#pragma once

#include "core/schemes/scheme.h"

namespace latcrypt::sha3 {

// Takes Op::hash alone, and is not in the registry.
Scheme scheme(bool shake, int bits);

}  // namespace latcrypt::sha3
