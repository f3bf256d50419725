// The headers of new files, many at a time.
#pragma once

#include "formats/age/payload.h"
#include "formats/age/stanza.h"

namespace latcrypt::workflows {

struct NewFile {
  std::string start;  // the header and the payload's nonce
  formats::age::PayloadKey key;
};

// Throws for a list that mixes keys of different strength, or is too long.
void check_recipients(std::span<const formats::age::RecipientKey> recipients);

// Each file gets a fresh key. The engine is called once for each KEM among the recipients.
std::vector<NewFile> wrap(Engine& engine, std::span<const formats::age::RecipientKey> recipients,
                          std::size_t files);

NewFile wrap_with_passphrase(ByteView passphrase);

}  // namespace latcrypt::workflows
