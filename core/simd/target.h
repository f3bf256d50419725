// The CPU back ends, and the choice among them at run time.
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

}  // namespace latcrypt
