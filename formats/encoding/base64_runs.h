// The inner loops of base64 for public data, which vector twins may replace.
#pragma once

#include <cstdint>
#include <string_view>

#include "latcrypt/cpu.h"

namespace latcrypt::formats::base64 {

inline constexpr std::string_view alphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

inline bool is_space(std::uint8_t byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

struct Cursor {
  const std::uint8_t* in;
  const std::uint8_t* end;
  std::uint8_t* out;
};

// Converts whole groups, and may stop at any of them.
using Runs = void (*)(Cursor& at);

// These two are null if the target has none. A decoder may skip white space between groups, and
// may write base64_slack bytes past where it leaves `out`.
Runs vectorized_decoder(CpuTarget target);
Runs vectorized_encoder(CpuTarget target);

}  // namespace latcrypt::formats::base64
