// Whose signature or manifest an existing file is. Only one's own is replaced unforced.
#pragma once

#include "formats/signatures/signature_file.h"
#include "workflows/io/file.h"

namespace latcrypt::workflows {

// Nothing if the file is malformed, or holds anything beside the signature.
std::optional<formats::SignatureFile> read_lone_signature(File& file);

bool is_manifest_by(File& file, const formats::Fingerprint& key);

}  // namespace latcrypt::workflows
