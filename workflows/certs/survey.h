// Gathering the issuers and the revocation data of a dump, before any verdict is given.
#pragma once

#include "workflows/certs/loader.h"
#include "workflows/pipeline/progress.h"

namespace latcrypt::workflows::certs {

// Makes the dump's first pass, and adds what it finds.
void survey(Runner& runner, Dump& dump, const CertificateSettings& settings, Progress& progress,
            const Dump::Failed& failed, Holdings& holdings);

}  // namespace latcrypt::workflows::certs
