// What key services, secret stores and shells put around a key, a certificate or a signature.
#pragma once

#include <optional>

#include "formats/bytes.h"

namespace latcrypt::formats {

// Takes off every layer of base64, hex, escapes, quotes and names. Nothing if there is none. Throws
// FormatError for a document with several values that could be meant.
std::optional<SecretBytes> unwrap(ByteView file);

// The file as it is, if it has no layer.
SecretBytes unwrapped(ByteView file);

}  // namespace latcrypt::formats
