// The constraints that a CA puts on names (RFC 5280, section 4.2.1.10).
#pragma once

#include "formats/x509/certificate.h"
#include "formats/x509/general_name.h"

namespace latcrypt::formats::x509 {

struct Breach {
  bool certain;  // otherwise the constraint cannot be evaluated
  std::string reason;
};

// Holds the names of `subject` to the constraints among a CA's extensions. In the certificate that
// ends the path, a common name that spells a host stands in for DNS names if there are none.
std::optional<Breach> check_names(const Certificate& subject, bool ends_path,
                                  const Extensions& constraints);

}  // namespace latcrypt::formats::x509
