// What stands between a certificate and a good verdict.
#pragma once

#include "formats/x509/name.h"
#include "latcrypt/certs.h"

namespace latcrypt::workflows::certs {

// Of the faults found so far in a certificate, its signature or a path. Each member is as in
// CertificateVerdict, so a good validity has no reason.
struct WorstFault {
  Validity validity = Validity::malformed;
  std::optional<Reason> reason{};
  std::string issuer_at_fault{};
  std::optional<Validity> underlying{};

  // Of two that are equally bad, the first stays.
  void worsen(WorstFault other) {
    if (other.validity < validity) {
      *this = std::move(other);
    }
  }
};

inline Reason with_detail(Cause cause, std::string detail) {
  return {.cause = cause, .detail = std::move(detail)};
}

inline Reason naming(Cause cause, ByteView distinguished_name) {
  return {.cause = cause, .found = formats::x509::quote_name(distinguished_name)};
}

inline WorstFault past_limit(Cause cause, std::size_t limit) {
  return {Validity::unsupported, Reason{.cause = cause, .wanted = std::to_string(limit)}};
}

}  // namespace latcrypt::workflows::certs
