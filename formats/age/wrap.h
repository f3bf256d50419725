// The headers of new files, many at a time.
#pragma once

#include "formats/age/payload.h"
#include "formats/age/stanza.h"

namespace latcrypt::formats::age {

struct NewFile {
  std::string start;  // the header and the payload's nonce
  PayloadKey key;
};

// Throws FormatError for a list that mixes classic and post-quantum keys, or is too long.
void check_recipients(std::span<const Recipient> recipients);

// Each file gets a fresh key. The engine is called once for each KEM among the recipients.
std::vector<NewFile> wrap(Engine& engine, std::span<const Recipient> recipients, std::size_t files);

NewFile wrap_with_passphrase(ByteView passphrase);

}  // namespace latcrypt::formats::age
