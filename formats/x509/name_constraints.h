// General names, and the constraints that a CA puts on them (RFC 5280, section 4.2.1.10).
#pragma once

#include "formats/x509/certificate.h"

namespace latcrypt::formats::x509 {

// Each value is the number of its tag.
enum class NameForm : std::uint8_t {
  other,
  email,
  dns,
  x400,
  directory,
  edi_party,
  uri,
  ip,
  registered_id,
};

struct GeneralName {
  NameForm form;
  ByteView value;
};

// Throws FormatError.
GeneralName read_general_name(der::Reader& in);

struct Breach {
  bool certain;  // otherwise the constraint cannot be evaluated
  std::string reason;
};

// Holds the names of `subject` to the constraints among a CA's extensions. In the certificate that
// ends the path, a common name that spells a host stands in for DNS names if there are none.
std::optional<Breach> check_names(const Certificate& subject, bool ends_path,
                                  const Extensions& constraints);

}  // namespace latcrypt::formats::x509
