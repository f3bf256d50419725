#pragma once

#include <span>

#include "core/schemes/scheme.h"

namespace latcrypt::ntru {

std::span<const Scheme> schemes();

}  // namespace latcrypt::ntru
