// What the processor offers: its back ends, and its cores.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace latcrypt {

enum class CpuTarget : std::uint8_t { portable, neon, avx2, avx512 };

std::string_view name_of(CpuTarget target);

// Those this processor can run, slowest first, up to the one that LATCRYPT_SIMD names.
// Throws Error if that variable names none.
std::span<const CpuTarget> cpu_targets();

inline CpuTarget best_cpu_target() { return cpu_targets().back(); }

// The cores that the calling thread may run on, or fewer if the process's cgroups allow less time.
unsigned available_cores();

}  // namespace latcrypt
