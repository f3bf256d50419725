// Whether a new manifest may take the place of an existing file, unforced.
#pragma once

#include "latcrypt/keys.h"
#include "workflows/manifest/subtrees.h"
#include "workflows/walk/root.h"

namespace latcrypt::workflows {

// False unless it is a manifest by this key. Throws if that would lose another key's signature, or
// files that still exist and are not under the operands.
bool may_replace_manifest(Runner& runner, File& old, const Fingerprint& key, const Root& root,
                          const Subtrees& operands);

}  // namespace latcrypt::workflows
