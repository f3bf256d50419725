// Whose signature an existing file is. Only one's own is replaced unforced.
#pragma once

#include "formats/signatures/signature_file.h"
#include "workflows/io/file.h"

namespace latcrypt::workflows {

// Nothing if the file is malformed, or holds anything beside the signature.
std::optional<formats::SignatureFile> read_lone_signature(File& file);

// Enough to tell what a file is, in wiped memory: a slip may have named a secret key.
SecretBytes read_head(File& file);

}  // namespace latcrypt::workflows
