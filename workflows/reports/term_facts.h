// What a manifest says of itself, for whoever verifies or cosigns it.
#pragma once

#include "formats/reports/fact_list.h"
#include "latcrypt/manifest.h"

namespace latcrypt::workflows::reports {

// It leaves out the hash, and the rule for links if that is the default.
formats::FactList facts_of(const ManifestTerms& terms, const std::vector<KeyReference>& signers);

}  // namespace latcrypt::workflows::reports
