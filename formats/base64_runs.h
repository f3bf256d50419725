// The inner loop of decode_spaced_base64_vartime, which a vector twin may replace.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/simd/target.h"

namespace latcrypt::formats::base64 {

inline constexpr std::string_view alphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

inline bool is_space(std::uint8_t byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

struct Cursor {
  const std::uint8_t* in;
  const std::uint8_t* end;
  std::uint8_t* out;
};

// Decodes whole groups of four digits, and may skip white space between groups. It may stop at any
// group, and may write base64_slack bytes past where it leaves `out`.
using Runs = void (*)(Cursor& at);

// Null if the target has none.
Runs vectorized_runs(CpuTarget target);

}  // namespace latcrypt::formats::base64
