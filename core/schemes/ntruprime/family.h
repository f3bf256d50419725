#pragma once

#include <span>

#include "core/schemes/scheme.h"

namespace latcrypt::ntruprime {

std::span<const Scheme> schemes();

}  // namespace latcrypt::ntruprime
