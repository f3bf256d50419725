#pragma once

#include <span>

#include "core/schemes/scheme.h"

namespace latcrypt::ntrumls {

std::span<const Scheme> schemes();

}  // namespace latcrypt::ntrumls
