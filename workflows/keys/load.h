// Keys from the contents of their files.
#pragma once

#include "formats/keys/raw_key.h"
#include "latcrypt/keys.h"

namespace latcrypt::workflows {

// These also take the keys of KEMs. A refusal says that `purpose` needs the other half of the pair.
SigningKey parse_signing_key(const std::string& path, ByteView file,
                             const AskPassphrase& passphrase, const std::string& purpose,
                             formats::KeyUse use = formats::KeyUse::any,
                             const Algorithm* for_raw = nullptr);
VerifyingKey parse_verifying_key(const std::string& path, ByteView file,
                                 const std::string& purpose);

// What `passphrase` gives for the file `path`. Throws if there is nobody to ask.
ByteView ask_for(const std::string& path, const AskPassphrase& passphrase);

}  // namespace latcrypt::workflows
