#pragma once

#include <span>

#include "core/schemes/scheme.h"

namespace latcrypt::falcon {

std::span<const Scheme> schemes();

}  // namespace latcrypt::falcon
