// The test vectors of RFC 9861 for KT256.
#pragma once

#include <string>

#include "latcrypt/cpu.h"

namespace latcrypt::checks {

// The first that fails, or nothing.
std::string fault_in_kt256(CpuTarget target);

}  // namespace latcrypt::checks
