// Gathering the issuers, before any verdict is given.
#pragma once

#include "workflows/certs/dump.h"
#include "workflows/certs/issuer_search.h"
#include "workflows/pipeline/progress.h"

namespace latcrypt::workflows::certs {

// Adds the anchors and the untrusted issuers. Throws if a certificate is malformed, or if one of
// the paths has none.
void load_issuers(Runner& runner, const CertificateSettings& settings, Issuers& issuers);

// Makes the dump's first pass, adds its issuers and seals them.
void survey(Runner& runner, Dump& dump, bool signatures_only, Progress& progress,
            const Dump::Failed& failed, Issuers& issuers);

// The links of issuers.all(), in order.
std::vector<Links> link_issuers(Runner& runner, const Issuers& issuers, bool signatures_only);

}  // namespace latcrypt::workflows::certs
