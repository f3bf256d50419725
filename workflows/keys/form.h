// The forms of the public headers, and the encodings that formats/ knows them by.
#pragma once

#include "formats/keys/key_file.h"
#include "latcrypt/key_files.h"

namespace latcrypt::workflows {

formats::Encoding encoding_of(FileForm form);
FileForm form_of(formats::Encoding encoding);
// For a name that name_of gives.
FileForm form_named(std::string_view name);
bool takes_passphrase(FileForm form);

// Throws for an empty one, which the writers would take for none. `file` is its source, if any.
ByteView checked_new_passphrase(ByteView passphrase, const std::string& file = {});

// The secret key if the view has one, or else the public key.
SecretText encode_key(formats::KeyView key, FileForm form, ByteView passphrase = {});

}  // namespace latcrypt::workflows
