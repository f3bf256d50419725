// The parts of a verdict that have a fixed form as text.
#include <array>

#include "formats/x509/general_name.h"
#include "formats/x509/key_check.h"
#include "formats/x509/name.h"
#include "latcrypt/certs.h"

namespace latcrypt {

std::string_view name_of(Validity validity) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"malformed", "unsupported", "unknown-issuer", "bad-signature", "untrusted", "constraint",
       "revoked", "not-yet-valid", "expired", "weak", "unknown-revocation", "precertificate",
       "signature-ok", "valid"});
  static_assert(names.size() == static_cast<std::size_t>(Validity::valid) + 1);
  return names.at(static_cast<std::size_t>(validity));
}

std::string CertificatePlace::suffix() const {
  return (in_der ? '@' : ':') + std::to_string(position);
}

void DistinguishedName::append_to(std::string& out) const { formats::x509::append_name(der, out); }

std::string DistinguishedName::text() const {
  std::string out;
  append_to(out);
  return out;
}

SubjectPublicKey::Summary SubjectPublicKey::summary() const {
  formats::x509::KeySummary key = formats::x509::summarize_key(der);
  return {std::move(key.algorithm), key.bits};
}

std::vector<std::string> AlternativeNames::list() const {
  std::vector<std::string> names;
  for (formats::der::Reader in(der); !in.empty();) {
    names.push_back(describe(formats::x509::read_general_name(in)));
  }
  return names;
}

}  // namespace latcrypt
