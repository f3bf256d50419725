// An X.509 certificate (RFC 5280, section 4), as views of the caller's bytes.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "formats/x509/fields.h"
#include "formats/x509/time.h"

namespace latcrypt::formats::x509 {

struct Extensions {
  std::optional<bool> is_ca;  // nothing without basicConstraints
  std::optional<std::uint64_t> path_length;
  std::optional<bool> signs_certificates;  // nothing without keyUsage
  std::optional<bool> signs_crls;          // likewise
  std::optional<ByteView> purposes;        // the contents of extKeyUsage
  ByteView key_id;
  ByteView authority_key_id;
  ByteView alt_names;  // the contents of GeneralNames
  ByteView permitted;  // and of GeneralSubtrees
  ByteView excluded;
  ByteView policies;  // and of each of these two lists
  ByteView policy_mappings;
  bool maps_any_policy = false;
  std::optional<std::uint64_t> require_explicit_policy;
  std::optional<std::uint64_t> inhibit_mapping;
  std::optional<std::uint64_t> inhibit_any_policy;
  ByteView distribution_points;  // the whole value, unchecked
  bool poisoned = false;         // RFC 6962, section 3.1
  ByteView unknown_critical;     // the contents of the first such extension's OID

  // Whether extKeyUsage has the OID with these contents.
  [[nodiscard]] bool lists_purpose(std::string_view oid) const;
};

namespace purpose {
inline constexpr std::string_view any{"\x55\x1d\x25\x00", 4};
inline constexpr std::string_view server = "\x2b\x06\x01\x05\x05\x07\x03\x01";
inline constexpr std::string_view client = "\x2b\x06\x01\x05\x05\x07\x03\x02";
inline constexpr std::string_view code = "\x2b\x06\x01\x05\x05\x07\x03\x03";
inline constexpr std::string_view mail = "\x2b\x06\x01\x05\x05\x07\x03\x04";
inline constexpr std::string_view time_stamps = "\x2b\x06\x01\x05\x05\x07\x03\x08";
inline constexpr std::string_view ocsp = "\x2b\x06\x01\x05\x05\x07\x03\x09";
}  // namespace purpose

struct Certificate : Signed {
  ByteView der;
  std::uint64_t version = 1;
  ByteView serial;
  ByteView issuer;
  ByteView subject;
  ByteView key;  // the whole SubjectPublicKeyInfo
  Time not_before = 0;
  Time not_after = 0;
  Extensions extensions;
  // What is wrong with the dates or the extensions, if anything. The signature can be checked all
  // the same, so it is left to the caller to refuse this.
  std::string fault;
};

// Throws FormatError, naming the field.
Certificate read_certificate(ByteView der);

// From the contents of the certificate's field [3]. Throws FormatError.
void read_extensions(ByteView field, Extensions& out);

}  // namespace latcrypt::formats::x509
