// Which certificates of a list stand for a key of their own, and are not only there as issuers.
// This goes by names and key identifiers, and checks no signature.
#pragma once

#include <vector>

#include "formats/x509/certificate.h"

namespace latcrypt::formats::x509 {

// For each, whether another one names it as its issuer.
std::vector<bool> find_issuers(std::span<const Certificate> certificates);

// For each of one file, whether it is a leaf. A chain may lack a link, so beside an end entity no
// CA is one, and beside what another has issued no root is.
std::vector<bool> find_leaves(std::span<const Certificate> certificates);

}  // namespace latcrypt::formats::x509
