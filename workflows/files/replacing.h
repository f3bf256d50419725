// Whose signature or manifest an existing file is. Only one's own is replaced without --force.
#pragma once

#include "workflows/io/file.h"
#include "formats/signatures/signature_file.h"

namespace latcrypt::workflows {

inline constexpr std::string_view own_signature = "a signature by the same key";

// Nothing if the file is malformed, or holds anything beside the signature.
std::optional<formats::SignatureFile> read_lone_signature(File& file);

bool is_manifest_by(File& file, const formats::Fingerprint& key);

}  // namespace latcrypt::workflows
