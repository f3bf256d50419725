// Keys in a scheme's own encoding, which names no set.
#pragma once

#include "formats/keys/key.h"

namespace latcrypt::formats {

// A public or a secret key of that set, told apart by length.
std::optional<Key> read_raw_key(const Algorithm& algorithm, ByteView bytes);
Key read_raw_secret_key(const Algorithm& algorithm, ByteView bytes);

enum class KeyUse : std::uint8_t { any, signatures, encryption };

// The key in each set for that use of which the bytes are one. A set for research counts only if
// no other has the size, so that nobody gets to forge under it. Text is no key.
std::vector<Key> raw_key_readings(ByteView bytes, KeyUse use);

// Of at least one. Throws FormatError, with the names, if there are more.
const Key& only_reading(const std::vector<Key>& readings);

}  // namespace latcrypt::formats
