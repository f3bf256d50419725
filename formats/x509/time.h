// Moments in UTC, as certificates and people write them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/encoding/der.h"

namespace latcrypt::formats::x509 {

using Time = std::int64_t;  // Unix seconds

// RFC 5280, section 4.1.2.5. Throws FormatError.
Time read_time(const der::Element& element);

// A date, which means its first second; RFC 3339; or Unix seconds.
std::optional<Time> parse_time(std::string_view text);

// "2026-12-25T09:30:00Z"
std::string format_time(Time time);

}  // namespace latcrypt::formats::x509
