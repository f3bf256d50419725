#include "latcrypt/cpu.h"

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include "core/primitives/keccak_stream.h"
#include "latcrypt/latcrypt.h"

#if defined(__aarch64__)
#include <sys/auxv.h>
#endif

namespace latcrypt {
namespace {

constexpr std::array all_targets{CpuTarget::portable, CpuTarget::neon, CpuTarget::avx2,
                                 CpuTarget::avx512};

// The extensions are those that Highway enables for each target. Asking here, rather than through
// libhwy, leaves the binary free of that library.
bool processor_runs(CpuTarget target) {
#if defined(__x86_64__)
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("pclmul");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw");
  return (target == CpuTarget::avx2 && avx2) || (target == CpuTarget::avx512 && avx512);
#elif defined(__aarch64__)
  return target == CpuTarget::neon && (getauxval(AT_HWCAP) & HWCAP_AES) != 0;
#else
  return target == CpuTarget::portable;
#endif
}

std::vector<CpuTarget> find_targets() {
  const char* variable = std::getenv("LATCRYPT_SIMD");
  const std::string_view cap =
      variable != nullptr && *variable != '\0' ? variable : name_of(all_targets.back());
  std::vector<CpuTarget> found;
  for (const CpuTarget target : all_targets) {
    if (target == CpuTarget::portable ||
        (processor_runs(target) && keccak::stream_loops(target) != nullptr)) {
      found.push_back(target);
    }
    if (name_of(target) == cap) {
      return found;
    }
  }
  throw Error("LATCRYPT_SIMD: found \"" + std::string(cap) +
              "\", wanted portable, neon, avx2 or avx512");
}

}  // namespace

std::string_view name_of(CpuTarget target) {
  constexpr std::array<std::string_view, all_targets.size()> names{"portable", "neon", "avx2",
                                                                   "avx512"};
  return names.at(static_cast<std::size_t>(target));
}

std::span<const CpuTarget> cpu_targets() {
  static const std::vector<CpuTarget> targets = find_targets();
  return targets;
}

}  // namespace latcrypt
