#pragma once

#include <span>

#include "core/schemes/scheme.h"

namespace latcrypt::saber {

std::span<const Scheme> schemes();

}  // namespace latcrypt::saber
