// What a store says of how far to trust a certificate.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "formats/x509/time.h"

namespace latcrypt::formats::dump {

// A purpose is the contents of its OID.
struct TrustSettings {
  std::optional<std::set<std::string>> trusted_for{};  // nothing for every purpose
  std::set<std::string> rejected_for{};
  // For a purpose, the last time at which a certificate below this one may begin.
  std::map<std::string, x509::Time> issuing_ends{};
};

// What follows the certificate in OpenSSL's TRUSTED CERTIFICATE. Throws FormatError.
TrustSettings read_openssl_trust(ByteView der);

}  // namespace latcrypt::formats::dump
