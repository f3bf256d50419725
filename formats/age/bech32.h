// Bech32 (BIP 173) without its limit on length, in constant time.
#pragma once

#include <optional>
#include <string_view>

#include "formats/bytes.h"

namespace latcrypt::formats::age {

// `prefix` ends in the separator "1", and the rest has the case of its first letter.
SecretText to_bech32(std::string_view prefix, ByteView bytes);
// Nothing if the prefix, a character, the checksum or the padding is wrong.
std::optional<SecretBytes> from_bech32(std::string_view prefix, std::string_view text);

}  // namespace latcrypt::formats::age
