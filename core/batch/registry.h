#pragma once

#include "core/schemes/scheme.h"

namespace latcrypt {

// Throws Error for an Algorithm that is not one of the library's.
const Scheme& scheme_of(const Algorithm& algorithm);

}  // namespace latcrypt
