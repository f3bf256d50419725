// Numbers in decimal.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace latcrypt::formats {

// A whole number, with nothing around it.
std::optional<std::uint64_t> parse_integer(std::string_view text);

// The same for any finite number, such as "-2.5e3".
std::optional<double> parse_real(std::string_view text);

// With that many digits after the point.
std::string decimal(double value, int digits = 0);

}  // namespace latcrypt::formats
