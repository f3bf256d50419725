// The last pass over a dump, which gives each certificate its line.
#pragma once

#include "cli/certs/dump.h"
#include "cli/certs/paths.h"
#include "cli/certs/summary.h"
#include "cli/run/run.h"

namespace latcrypt::cli::certs {

// What is known of the issuers.
struct Evidence {
  const Issuers& issuers;
  std::span<const Links> links;  // of issuers.all()
  const Paths* paths;            // null under --signatures-only
};

Summary give_verdicts(const Dump& dump, const Evidence& evidence, const Shard& shard, Run& run);

}  // namespace latcrypt::cli::certs
