// Other programs take more or less of a passphrase's file than its first line as we read it.
#pragma once

#include "formats/bytes.h"

namespace latcrypt::formats {

// The passphrase, and then what OpenSSL, or a program that reads all of it, would have made of its
// file, however that was saved. There are at most `most`, and at least one.
std::vector<SecretBytes> spellings_of(ByteView passphrase, std::uint64_t most);

inline constexpr std::string_view wrong_passphrase_hint =
    "check the passphrase, which is only the first line of a file; if it is right, the key is "
    "damaged";

}  // namespace latcrypt::formats
