// Reading what the user gives beside the dump: anchors, more issuers and revocation data.
#pragma once

#include "workflows/certs/statements.h"
#include "workflows/certs/trust.h"

namespace latcrypt::workflows::certs {

// All that the verdicts may rest on.
struct Holdings {
  Trust trust;
  Issuers issuers{};
  Statements statements{};
};

// What is broken in a folder, or beside something usable, is a notice. Throws if a named file is of
// no use at all, or if there is no anchor. Tells `failed` if every anchor is rejected, or if a
// named file has a statement that cannot be read.
void load_holdings(Runner& runner, const CertificateSettings& settings, const ReadingRules& rules,
                   const Dump::Failed& failed, Holdings& holdings);

// Adds the issuers of a folder that the user has not named.
void load_pool(Runner& runner, const std::string& folder, Holdings& holdings);

}  // namespace latcrypt::workflows::certs
