// The time that a reproducible build gives to its outputs.
#pragma once

#include <cstdint>
#include <optional>

#include "latcrypt/verdict.h"

namespace latcrypt {

namespace cause {
inline constexpr Cause source_date_malformed{"source-date-malformed"};  // `found`
}  // namespace cause

namespace workflows {
// SOURCE_DATE_EPOCH, unless that is unset or empty. Throws Failure.
std::optional<std::int64_t> source_date();
}  // namespace workflows

}  // namespace latcrypt
