// The last pass over a dump, which gives each certificate its verdict.
#pragma once

#include "workflows/certs/dump.h"
#include "workflows/certs/path_validator.h"

namespace latcrypt::workflows::certs {

// What is known of the issuers.
struct Evidence {
  const Issuers& issuers;
  std::span<const Links> links;  // of issuers.all()
  const PathValidator* paths;    // null for signatures only
};

// Adds the verdicts' counts to `summary`.
void give_verdicts(Runner& runner, const Dump& dump, const Evidence& evidence,
                   const CertificateSettings& settings,
                   const MakeCertificateListener& make_listener, CertificateSummary& summary);

}  // namespace latcrypt::workflows::certs
