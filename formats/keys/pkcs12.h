// PKCS#12 files (RFC 7292), through libcrypto.
#pragma once

#include <functional>
#include <optional>

#include "formats/bytes.h"

namespace latcrypt::formats::pkcs12 {

// Each takes a whole file, and throws FormatError.

// Its keys stay shut, and its MAC is not checked.
void each_certificate_and_crl(ByteView store, std::optional<ByteView> passphrase,
                              const std::function<void(ByteView der, bool is_crl)>& take);

// As PKCS#8. It asks only if the empty passphrase does not do.
std::vector<SecretBytes> read_keys(ByteView store, const std::function<ByteView()>& passphrase);

}  // namespace latcrypt::formats::pkcs12
