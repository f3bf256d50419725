#pragma once

#include <span>

#include "core/schemes/scheme.h"

namespace latcrypt::ntruencrypt {

std::span<const Scheme> schemes();

}  // namespace latcrypt::ntruencrypt
