#include "core/simd/families.h"

#include <string>

namespace latcrypt::simd {

// Each is defined in simd/NAME.cpp.
#define LC_FAMILY(name) HostRunner name##_for(CpuTarget target);
#include "generated/staged_families.inc"
#undef LC_FAMILY

HostRunner runner_for(const Scheme& scheme, CpuTarget target) {
  if (target == CpuTarget::portable) {
    return scheme.portable;
  }
#define LC_FAMILY(name)         \
  if (scheme.family == #name) { \
    return name##_for(target);  \
  }
#include "generated/staged_families.inc"
#undef LC_FAMILY
  throw Error("the CPU has no vector code for " + std::string(scheme.algorithm.name));
}

}  // namespace latcrypt::simd
