// Gathering the issuers and the revocation data of a dump, before any verdict is given.
#pragma once

#include "workflows/certs/loader.h"
#include "workflows/pipeline/progress.h"

namespace latcrypt::workflows::certs {

// Makes the dump's first pass, adds what it finds, and seals the issuers.
void survey(Runner& runner, Dump& dump, bool signatures_only, Progress& progress,
            const Dump::Failed& failed, Holdings& holdings);

}  // namespace latcrypt::workflows::certs
