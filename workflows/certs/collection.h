// The issuers and the revocation data of one run, as a file that another run can be given.
#pragma once

#include "workflows/certs/loader.h"
#include "workflows/io/output.h"

namespace latcrypt::workflows::certs {

inline constexpr std::string_view collection_opening =
    "# Issuers and revocation data, from latcrypt\n";

// In PEM, and in an order that the dump's does not affect. The anchors are left out.
CollectionCounts write_collection(const Holdings& holdings, OutputFile& file);

}  // namespace latcrypt::workflows::certs
