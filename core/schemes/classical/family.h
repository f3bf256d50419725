#pragma once

#include "core/schemes/scheme.h"
#include "latcrypt/classical.h"

namespace latcrypt::classical {

// They only prepare public keys and verify, and are not in the registry.
const Scheme& scheme(ClassicalSet set);

// The prepared form of a curve's generator, made on first use.
ByteView generator_table(ClassicalSet set);

// Whether these coordinates are a point of that set's curve.
bool is_point(ClassicalSet set, const std::uint8_t* coordinates);

}  // namespace latcrypt::classical
