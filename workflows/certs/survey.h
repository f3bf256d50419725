// Gathering the issuers, before any verdict is given.
#pragma once

#include "cli/support/run.h"
#include "workflows/certs/dump.h"
#include "workflows/certs/signer_search.h"

namespace latcrypt::workflows::certs {

// Adds every certificate at `path`. Throws if one is malformed, or if there is none.
void load_issuers(const std::string& path, bool anchors, unsigned threads, Issuers& issuers);

// Makes the dump's first pass, adds its issuers and seals them. Files that fail are reported.
void survey(Dump& dump, bool signatures_only, Run& run, Issuers& issuers);

// The links of issuers.all(), in order.
std::vector<Links> link_issuers(const Issuers& issuers, bool signatures_only, Run& run);

}  // namespace latcrypt::workflows::certs
