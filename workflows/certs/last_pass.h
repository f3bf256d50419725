// The last pass over a dump, which gives each certificate its verdict.
#pragma once

#include "workflows/certs/dump.h"
#include "workflows/certs/path_validator.h"
#include "workflows/certs/statements.h"

namespace latcrypt::workflows::certs {

// What is known of the issuers.
struct Evidence {
  const Issuers& issuers;
  std::span<const Links> links;  // of issuers.all()
  const PathValidator* paths;    // null for signatures only
  const Statements& statements;
};

// Starts the GPU if a dump of so many certificates will repay that.
void foresee_verdicts(Runner& runner, const CertificateSettings& settings, std::uint64_t count);

// Adds the verdicts' counts to `summary`. If it is the only pass, files may fail.
void give_verdicts(Runner& runner, Dump& dump, const Evidence& evidence,
                   const CertificateSettings& settings,
                   const MakeCertificateListener& make_listener, const Dump::Failed& failed,
                   CertificateSummary& summary);

}  // namespace latcrypt::workflows::certs
