// The keys behind the public handles.
#pragma once

#include "formats/age/keys.h"
#include "latcrypt/age.h"

namespace latcrypt::workflows {

std::vector<formats::age::RecipientKey> keys_of(std::span<const Recipient> recipients);
std::vector<formats::age::IdentityKey> keys_of(std::span<const Identity> identities);

}  // namespace latcrypt::workflows
