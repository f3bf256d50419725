// The last pass over a dump, which gives each certificate its line.
#pragma once

#include "cli/support/run.h"
#include "workflows/certs/dump.h"
#include "workflows/certs/paths.h"
#include "workflows/certs/summary.h"

namespace latcrypt::workflows::certs {

// What is known of the issuers.
struct Evidence {
  const Issuers& issuers;
  std::span<const Links> links;  // of issuers.all()
  const Paths* paths;            // null under --signatures-only
};

Summary give_verdicts(const Dump& dump, const Evidence& evidence, const Shard& shard, Run& run);

}  // namespace latcrypt::workflows::certs
