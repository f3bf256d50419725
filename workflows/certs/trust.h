// What the stores under --ca say against certificates, for the purpose of one job.
#pragma once

#include <map>
#include <set>

#include "formats/dump/trust.h"
#include "workflows/certs/issuers.h"

namespace latcrypt::workflows::certs {

// Where several stores have one certificate, the strictest counts.
class Trust {
 public:
  // The contents of its OID. Without one, a rejection or a date for any purpose counts.
  explicit Trust(std::optional<std::string> purpose) : purpose_(std::move(purpose)) {}

  void note(const x509::Certificate& certificate, const formats::dump::TrustSettings& settings);
  // `identity` is an issuer and a serial number, each in DER.
  void note_by_number(ByteView identity, const formats::dump::TrustSettings& settings);

  [[nodiscard]] bool may_anchor(const x509::Certificate& certificate) const;
  // No path through it is good.
  [[nodiscard]] bool rejects(const x509::Certificate& certificate) const;
  // The last time at which a certificate under this anchor may begin.
  [[nodiscard]] x509::Time issuing_end(const x509::Certificate& anchor) const;

 private:
  struct Limits {
    bool rejected = false;
    bool neutral = false;  // it is neither an anchor nor rejected
    x509::Time issuing_end = INT64_MAX;
  };

  [[nodiscard]] bool concerns(std::string_view purpose) const;
  [[nodiscard]] bool concerns_any(const std::set<std::string>& purposes) const;
  [[nodiscard]] Limits limits_of(const x509::Certificate& certificate) const;

  std::optional<std::string> purpose_;
  std::map<std::string, Limits, std::less<>> by_der_;
  std::set<std::string> rejected_numbers_;
};

}  // namespace latcrypt::workflows::certs
