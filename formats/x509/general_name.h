// The names of subjectAltName and its like (RFC 5280, section 4.2.1.6).
#pragma once

#include "formats/encoding/der.h"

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
// With its form before a colon, as in "DNS:example.com", and safe to show.
std::string describe(const GeneralName& name);

}  // namespace latcrypt::formats::x509
