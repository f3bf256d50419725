#pragma once

#include "core/schemes/scheme.h"

namespace latcrypt::mldsa {

std::span<const Scheme> schemes();

}  // namespace latcrypt::mldsa
