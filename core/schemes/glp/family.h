#pragma once

#include <span>

#include "core/schemes/scheme.h"

namespace latcrypt::glp {

std::span<const Scheme> schemes();

}  // namespace latcrypt::glp
