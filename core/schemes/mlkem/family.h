#pragma once

#include <span>

#include "core/schemes/scheme.h"

namespace latcrypt::mlkem {

std::span<const Scheme> schemes();

}  // namespace latcrypt::mlkem
