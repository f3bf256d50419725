// Whole key files, in any encoding, plain or under a passphrase.
#pragma once

#include <functional>

#include "formats/container.h"
#include "formats/keys/raw_key.h"

namespace latcrypt::formats {

bool holds_key(const Container& container);

// Calls `passphrase` only for an encrypted key that is within the limits.
Key read_key(const Container& container, const std::function<ByteView()>& passphrase);

// The same, or else each raw key that it could be, or nothing. Raw bytes of the size of `for_raw`,
// which may be null, are of that set.
std::vector<Key> read_key_readings(const Container& container,
                                   const std::function<ByteView()>& passphrase, KeyUse use,
                                   const Algorithm* for_raw = nullptr);

// The secret key if the view has one, or else the public key. A passphrase needs PEM or DER.
SecretText write_key(const KeyView& key, Encoding encoding, ByteView passphrase = {});

// For a message: "a signature", "an empty file" and so on.
std::string describe(const Container& container);

}  // namespace latcrypt::formats
