// Asking the indexed statements about one certificate.
#include "workflows/certs/revocations.h"

namespace latcrypt::workflows::certs {

// A revocation stands whatever else is said, and however old its statement is. A hold stands until
// something newer and current lifts it.
class Revocations::Inquiry {
 public:
  Inquiry(const Revocations& data, const x509::Certificate& certificate, const Vantage& vantage)
      : data_(data),
        certificate_(certificate),
        vantage_(vantage),
        serial_(x509::shortest_integer(certificate.serial)) {}

  RevocationStatus run() {
    ask_responses();
    if (!data_.lists_.empty()) {
      points_ = x509::distribution_points(certificate_);
      issuer_ = data_.known_name(points_.back().names[0]);
      ask_listings();
      for (const x509::DistributionPoint& point : points_) {
        seek_cover(point);
      }
    }
    return {revoked_                 ? revoked_
            : held_at_ >= lifted_at_ ? hold_
                                     : std::nullopt,
            reasons_ == x509::all_reasons};
  }

 private:
  // When a statement was made, and among CRLs of one second, its number.
  using Stamp = std::tuple<x509::Time, std::size_t, std::string_view>;
  static constexpr Stamp no_stamp{INT64_MIN, 0, {}};

  static Stamp stamp_of(const x509::Crl& crl) {
    return {crl.this_update, crl.number.size(), crl.number};
  }

  void believe(const x509::Revocation& revocation, const Stamp& stamp) {
    if (revocation.date > data_.now_ && std::get<x509::Time>(stamp) > data_.now_) {
      return;
    }
    const bool is_hold = revocation.reason == x509::certificate_hold;
    std::optional<x509::Revocation>& earliest = is_hold ? hold_ : revoked_;
    if (!earliest ||
        std::tie(revocation.date, revocation.reason) < std::tie(earliest->date, earliest->reason)) {
      earliest = revocation;
    }
    held_at_ = is_hold ? std::max(held_at_, stamp) : held_at_;
  }

  static Power within(const Source& source, Power power) {
    return source.sound ? power : std::min(power, Power::revokes);
  }

  void ask_responses() {
    const auto of_serial = data_.answers_.find(serial_);
    if (of_serial == data_.answers_.end()) {
      return;
    }
    const std::string_view issuers_key = vantage_.issuer->spki();
    for (const char* hash : data_.hashes_) {
      const auto [first, last] =
          of_serial->second.equal_range(x509::ocsp_name_hash(hash, certificate_.issuer) +
                                        x509::ocsp_key_hash(hash, formats::bytes_of(issuers_key)));
      for (auto each = first; each != last; ++each) {
        const Answer& source = each->second;
        const std::string_view key = source.signer->spki();
        take(*source.answer,
             within(source, key == issuers_key
                                ? Power::vouches
                                : data_.signers.power_of({key, nullptr, vantage_.issuer})));
      }
    }
  }

  void take(const x509::OcspAnswer& answer, Power power) {
    const Stamp stamp{answer.this_update, 0, {}};
    if (answer.revocation && power != Power::none) {
      believe(*answer.revocation, stamp);
    } else if (answer.good && power == Power::vouches && data_.is_current(answer)) {
      reasons_ = x509::all_reasons;
      lifted_at_ = std::max(lifted_at_, stamp);
    }
  }

  // Section 6.3.3: (b) (1), (f) and (g).
  [[nodiscard]] Power power_of(const List& list, const x509::DistributionPoint& point) const {
    const bool indirect = !point.crl_issuer.empty();
    if (indirect ? !list.crl->scope.indirect || *list.issuer != point.crl_issuer
                 : list.issuer != issuer_) {
      return Power::none;
    }
    if (list.signer == vantage_.issuer) {
      return within(list, vantage_.issuer_signs_crls ? Power::vouches : Power::none);
    }
    // A CA may leave a CRL's signer to answer for itself.
    if (indirect && list.signer->spki() == formats::text_of(certificate_.key) &&
        certificate_.extensions.signs_crls.value_or(false)) {
      return within(list, Power::vouches);
    }
    return within(list,
                  data_.signers.power_of({list.signer->spki(), list.signer, vantage_.anchor}));
  }

  [[nodiscard]] bool has_right_kind(const x509::CrlScope& scope) const {
    return certificate_.extensions.is_ca.value_or(false) ? !scope.only_users : !scope.only_cas;
  }

  // An issuer has each serial number once, so its word against one counts in any scope.
  void ask_listings() {
    const auto key = std::tie(serial_, issuer_);
    for (const Listing& listing :
         std::span(std::ranges::lower_bound(data_.listings_, key, {}, &Listing::key),
                   std::ranges::upper_bound(data_.listings_, key, {}, &Listing::key))) {
      const List& list = *listing.list;
      Power power = Power::none;
      for (const x509::DistributionPoint& point : points_) {
        power = std::max(power, power_of(list, point));
      }
      if (listing.reason != x509::remove_from_crl && power != Power::none) {
        believe(listing, stamp_of(*list.crl));
      } else if (power == Power::vouches && data_.is_current(*list.crl)) {
        lifted_at_ = std::max(lifted_at_, stamp_of(*list.crl));
      }
    }
  }

  [[nodiscard]] bool is_settled() const {
    return revoked_ || (reasons_ == x509::all_reasons && !hold_);
  }

  // The issuer's own CRLs come first, since CAs of one name may be many.
  void seek_cover(const x509::DistributionPoint& point) {
    const x509::PointName* crl_issuer =
        point.crl_issuer.empty() ? issuer_ : data_.known_name(point.crl_issuer);
    for (const IssuerKey* signer : {vantage_.issuer, static_cast<const IssuerKey*>(nullptr)}) {
      search_shelf({crl_issuer, "", signer}, point);
      for (const x509::PointName& name : point.names) {
        search_shelf({crl_issuer, name, signer}, point);
      }
    }
  }

  void search_shelf(const Shelf& shelf, const x509::DistributionPoint& point) {
    const auto found = is_settled() ? data_.shelves_.end() : data_.shelves_.find(shelf);
    if (found == data_.shelves_.end()) {
      return;
    }
    for (const List* list : found->second) {
      if (is_settled() || ++tried_ > most_tried) {
        return;
      }
      const x509::Crl& crl = *list->crl;
      if (has_right_kind(crl.scope) && power_of(*list, point) == Power::vouches) {
        const auto reasons = static_cast<x509::Reasons>(crl.scope.reasons & point.reasons);
        reasons_ |= reasons;
        if (!crl.is_delta() && (reasons >> x509::certificate_hold & 1) != 0) {
          lifted_at_ = std::max(lifted_at_, stamp_of(crl));
        }
      }
    }
  }

  const Revocations& data_;
  const x509::Certificate& certificate_;
  const Vantage& vantage_;
  std::string_view serial_;
  std::vector<x509::DistributionPoint> points_;
  const x509::PointName* issuer_ = nullptr;
  std::size_t tried_ = 0;

  x509::Reasons reasons_ = 0;  // that are covered
  std::optional<x509::Revocation> revoked_;
  std::optional<x509::Revocation> hold_;
  Stamp held_at_ = no_stamp;
  Stamp lifted_at_ = no_stamp;
};

RevocationStatus Revocations::status_of(const x509::Certificate& certificate,
                                        const Vantage& vantage) const {
  return Inquiry(*this, certificate, vantage).run();
}

}  // namespace latcrypt::workflows::certs
