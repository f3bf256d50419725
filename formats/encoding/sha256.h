// SHA-256 from libcrypto, for public data.
#pragma once

#include <array>

#include "formats/bytes.h"

namespace latcrypt::formats {

using Sha256Digest = std::array<std::uint8_t, 32>;
Sha256Digest sha256(ByteView bytes);

}  // namespace latcrypt::formats
