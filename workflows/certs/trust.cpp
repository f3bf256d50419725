#include "workflows/certs/trust.h"

namespace latcrypt::workflows::certs {

bool Trust::concerns(std::string_view purpose) const {
  return !purpose_ || purpose == *purpose_ || purpose == x509::purpose::any;
}

bool Trust::concerns_any(const std::set<std::string>& purposes) const {
  return std::ranges::any_of(purposes, std::bind_front(&Trust::concerns, this));
}

void Trust::note(const x509::Certificate& certificate,
                 const formats::dump::TrustSettings& settings) {
  Limits& limits = by_der_[std::string(formats::text_of(certificate.der))];
  limits.neutral = limits.neutral || (settings.trusted_for && !concerns_any(*settings.trusted_for));
  limits.rejected = limits.rejected || concerns_any(settings.rejected_for) ||
                    (limits.neutral && is_self_issued(certificate));
  for (const auto& [purpose, end] : settings.issuing_ends) {
    limits.issuing_end = concerns(purpose) ? std::min(limits.issuing_end, end) : limits.issuing_end;
  }
}

void Trust::note_by_number(ByteView identity, const formats::dump::TrustSettings& settings) {
  if (concerns_any(settings.rejected_for)) {
    rejected_numbers_.emplace(formats::text_of(identity));
  }
}

Trust::Limits Trust::limits_of(const x509::Certificate& certificate) const {
  const auto found = by_der_.find(formats::text_of(certificate.der));
  return found != by_der_.end() ? found->second : Limits{};
}

bool Trust::may_anchor(const x509::Certificate& certificate) const {
  return !limits_of(certificate).neutral && !rejects(certificate);
}

bool Trust::rejects(const x509::Certificate& certificate) const {
  if (!rejected_numbers_.empty()) {
    formats::der::Writer identity;
    identity.add(formats::der::Tag::sequence, certificate.issuer);
    identity.add(formats::der::Tag::integer, certificate.serial);
    if (rejected_numbers_.contains(std::string(formats::text_of(identity.take())))) {
      return true;
    }
  }
  return limits_of(certificate).rejected;
}

x509::Time Trust::issuing_end(const x509::Certificate& anchor) const {
  return limits_of(anchor).issuing_end;
}

}  // namespace latcrypt::workflows::certs
