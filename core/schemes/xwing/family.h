#pragma once

#include <span>

#include "core/schemes/scheme.h"

namespace latcrypt::xwing {

std::span<const Scheme> schemes();

}  // namespace latcrypt::xwing
