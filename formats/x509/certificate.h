// An X.509 certificate (RFC 5280, section 4), as views of the caller's bytes.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "formats/x509/time.h"

namespace latcrypt::formats::x509 {

struct Extensions {
  std::optional<bool> is_ca;  // nothing without basicConstraints
  std::optional<std::uint64_t> path_length;
  std::optional<bool> signs_certificates;  // nothing without keyUsage
  ByteView key_id;
  ByteView authority_key_id;
  ByteView alt_names;  // the contents of GeneralNames
  ByteView permitted;  // and of GeneralSubtrees
  ByteView excluded;
  bool poisoned = false;        // RFC 6962, section 3.1
  bool needs_policies = false;  // its paths can be judged only by processing certificate policies
  ByteView unknown_critical;    // the contents of the first such extension's OID
};

struct Certificate {
  ByteView der;
  ByteView signed_part;  // the whole TBSCertificate
  ByteView algorithm;    // the contents of the signature's AlgorithmIdentifier
  ByteView signature;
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
