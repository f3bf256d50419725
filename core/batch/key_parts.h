// An encryption scheme's stored secret key ends with the public key, which decryption needs.
// Formats that carry that key anyway take only what comes before it: the own part. For the other
// kinds, that is the whole key.
#pragma once

#include "core/primitives/secret.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt {

std::size_t own_part_size(const Algorithm& algorithm);
ByteView own_part(const Algorithm& algorithm, ByteView secret_key);

// The stored key. Throws Error if a part has the wrong size.
SecretBytes join_key_parts(const Algorithm& algorithm, ByteView own, ByteView public_key);

}  // namespace latcrypt
