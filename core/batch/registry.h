#pragma once

#include "core/schemes/scheme.h"

namespace latcrypt {

// Throws Error for an Algorithm that is not one of the library's.
const Scheme& scheme_of(const Algorithm& algorithm);

// Throws Error if the algorithm is of another kind.
void check_kind(const Algorithm& algorithm, std::string_view kind);
// Throws Error, with the most, if one encryption cannot take this many bytes.
void check_message_size(const Algorithm& algorithm, std::size_t size);

}  // namespace latcrypt
