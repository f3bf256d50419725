// The raw encodings of keys, for code that stores or checks many without expanding them.
#pragma once

#include "latcrypt/latcrypt.h"
#include "latcrypt/secret.h"

namespace latcrypt {

// Whether PublicKey would take these bytes.
bool is_public_key(const Algorithm& algorithm, ByteView encoded);

// An encryption scheme's stored secret key ends with the public key, which decryption needs.
// Formats that carry that key anyway take only what comes before it: the own part. For the other
// kinds, that is the whole key, without the zeros that fill the row of a composite one.
std::size_t own_part_size(const Algorithm& algorithm);
ByteView own_part(const Algorithm& algorithm, ByteView secret_key);

// The stored key. Throws Error if a part has the wrong size.
SecretBytes join_key_parts(const Algorithm& algorithm, ByteView own, ByteView public_key);

}  // namespace latcrypt
