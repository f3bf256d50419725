#include "workflows/certs/path.h"

#include "formats/x509/key_check.h"
#include "formats/x509/name_constraints.h"

namespace latcrypt::workflows::certs {
namespace {

using x509::Certificate;

bool has_same_constraints(const Issuer& one, const Issuer& other) {
  const x509::Extensions& a = one.certificate.extensions;
  const x509::Extensions& b = other.certificate.extensions;
  return formats::equal_vartime(a.permitted, b.permitted) &&
         formats::equal_vartime(a.excluded, b.excluded);
}

Reason dated(Cause cause, x509::Time time) {
  return {.cause = cause, .found = x509::format_time(time)};
}

}  // namespace

bool acts_as_ca(const Issuer& issuer) {
  const Certificate& certificate = issuer.certificate;
  return certificate.extensions.is_ca.value_or(
      issuer.anchor && (certificate.extensions.signs_certificates.value_or(false) ||
                        (certificate.version == 1 && is_self_issued(certificate))));
}

WorstFault blame(const Certificate& issuer, WorstFault fault) {
  fault.issuer_at_fault = x509::quote_name(issuer.subject);
  return fault;
}

bool Path::is_as_good_as(const Path& other) const {
  if (fault.validity < other.fault.validity || length > other.length) {
    return false;
  }
  if (!policies || !other.policies) {
    return !other.policies;
  }
  const auto binds_other = [&](const Issuer* issuer) {
    return std::ranges::any_of(other.constrainers, [&](const Issuer* theirs) {
      return has_same_constraints(*issuer, *theirs);
    });
  };
  return revocation_checked >= other.revocation_checked && quantum_safe >= other.quantum_safe &&
         cas_left >= other.cas_left && issuing_end >= other.issuing_end &&
         vantage.anchor == other.vantage.anchor &&
         vantage.issuer_signs_crls == other.vantage.issuer_signs_crls &&
         std::ranges::all_of(constrainers, binds_other) && policies->is_as_good_as(*other.policies);
}

Path PathRules::begin_at(const Issuer& anchor) const {
  Path path{{faults_as_issuer({}, anchor), &anchor, revocations != nullptr, true}, 1};
  path.policies.emplace(policies).pass_anchor(anchor.certificate);
  path.issuing_end = trust.issuing_end(anchor.certificate);
  path.vantage.anchor = revocations != nullptr ? anchor.key : nullptr;
  take_constraints(path, anchor);
  return path;
}

// Section 6.1.4.
Path PathRules::extend(Path path, const Issuer& issuer, const Links& links) const {
  static_cast<Judgement&>(path) = step_down(path, issuer.certificate, links, false);
  path.fault.worsen(faults_as_issuer(path, issuer));
  if (++path.length >= longest_chain) {
    path.fault.worsen(past_limit(cause::chain_too_long, longest_chain));
  }
  const bool self_issued = is_self_issued(issuer.certificate);
  path.cas_left -= self_issued || path.limiter == nullptr ? 0 : 1;
  if (path.policies) {
    path.policies->pass_issuer(issuer.certificate, self_issued);
  }
  take_constraints(path, issuer);
  return path;
}

void PathRules::take_constraints(Path& path, const Issuer& issuer) const {
  const x509::Extensions& extensions = issuer.certificate.extensions;
  path.quantum_safe = path.quantum_safe && x509::summarize_key(issuer.certificate.key).quantum_safe;
  if (path.fault.validity <= Validity::constraint) {
    path = {{std::move(path.fault), path.anchor, false, path.quantum_safe}, path.length};
    return;
  }
  if (extensions.path_length && *extensions.path_length < path.cas_left) {
    path.cas_left = *extensions.path_length;
    path.limiter = &issuer;
  }
  if (!extensions.permitted.empty() || !extensions.excluded.empty()) {
    path.constrainers.push_back(&issuer);
  }
  if (revocations != nullptr) {
    path.vantage.issuer = issuer.key;
    path.vantage.issuer_signs_crls = extensions.signs_crls.value_or(true);
  }
}

WorstFault PathRules::faults_as_issuer(const Path& path, const Issuer& issuer) const {
  const Certificate& certificate = issuer.certificate;
  const x509::Extensions& extensions = certificate.extensions;
  WorstFault own = own_faults(certificate);
  if (own.validity == Validity::malformed || own.validity == Validity::precertificate) {
    own.underlying = std::exchange(own.validity, Validity::unsupported);
  }
  if (!acts_as_ca(issuer)) {
    own.worsen({Validity::constraint, Reason{cause::not_a_ca}});
  } else if (!extensions.signs_certificates.value_or(true)) {
    own.worsen({Validity::constraint, Reason{cause::not_for_certificates}});
  } else if (path.cas_left == 0 && !is_self_issued(certificate)) {
    own.worsen({Validity::constraint,
                naming(cause::path_length_constraint, path.limiter->certificate.subject)});
  } else if (extensions.maps_any_policy && !issuer.anchor) {
    own.worsen({Validity::constraint, Reason{cause::maps_any_policy}});
  }
  own.worsen(purpose_fault(certificate));
  return is_good(own.validity) ? own : blame(certificate, std::move(own));
}

// Section 6.1.3, (a) to (c).
Judgement PathRules::step_down(const Path& path, const Certificate& certificate, const Links& links,
                               bool ends_path) const {
  Judgement result = path;
  const auto worsen = [&](WorstFault own) {
    if (own.validity < result.fault.validity) {
      result.fault = ends_path ? std::move(own) : blame(certificate, std::move(own));
    }
  };
  if (links.signature.validity == Validity::weak) {
    worsen(links.signature);
  }
  for (const Issuer* issuer : path.constrainers) {
    if (!ends_path && is_self_issued(certificate)) {
      break;
    }
    if (auto breach = x509::check_names(certificate, ends_path, issuer->certificate.extensions)) {
      WorstFault own{breach->certain ? Validity::constraint : Validity::unsupported,
                     naming(cause::name_constraint, issuer->certificate.subject)};
      own.reason->detail = std::move(breach->reason);
      worsen(std::move(own));
    }
  }
  const RevocationStatus status = path.vantage.issuer != nullptr
                                      ? revocations->status_of(certificate, path.vantage)
                                      : RevocationStatus{};
  result.revocation_checked = result.revocation_checked && (status.covered || status.revoked);
  if (status.revoked) {
    Reason reason = dated(cause::revoked, status.revoked->date);
    reason.detail = x509::name_of_reason(status.revoked->reason);
    worsen({Validity::revoked, std::move(reason)});
  } else if (!status.covered && needs_revocation_status) {
    worsen({Validity::unknown_revocation, naming(cause::not_covered, certificate.issuer)});
  }
  return result;
}

WorstFault PathRules::unfitness(const Path& path, const Certificate& certificate) const {
  if (certificate.not_before > path.issuing_end) {
    Reason reason = naming(cause::issued_after_distrust, path.anchor->certificate.subject);
    reason.wanted = x509::format_time(path.issuing_end);
    return {Validity::untrusted, std::move(reason)};
  }
  if (!path.policies || path.policies->admits(certificate)) {
    return {Validity::valid};
  }
  return path.policies->dropped_some()
             ? past_limit(cause::too_many_policies, x509::PolicyState::most_policies)
             : WorstFault{Validity::constraint, Reason{cause::no_acceptable_policy}};
}

WorstFault PathRules::purpose_fault(const Certificate& certificate) const {
  const x509::Extensions& extensions = certificate.extensions;
  if (!purpose || !extensions.purposes || extensions.lists_purpose(*purpose) ||
      extensions.lists_purpose(x509::purpose::any)) {
    return {Validity::valid};
  }
  return {Validity::constraint,
          Reason{.cause = cause::wrong_purpose, .wanted = x509::dotted(*purpose)}};
}

WorstFault PathRules::own_faults(const Certificate& certificate) const {
  const x509::Extensions& extensions = certificate.extensions;
  if (!certificate.fault.empty()) {
    return {Validity::malformed, with_detail(cause::malformed, certificate.fault)};
  }
  WorstFault fault{Validity::valid};
  if (!extensions.unknown_critical.empty()) {
    fault = {Validity::unsupported,
             Reason{.cause = cause::unknown_critical_extension,
                    .found = x509::dotted(formats::text_of(extensions.unknown_critical))}};
  } else if (trust.rejects(certificate)) {
    fault = {Validity::untrusted, Reason{cause::rejected_by_store}};
  } else if (now < certificate.not_before) {
    fault = {Validity::not_yet_valid, dated(cause::before_validity, certificate.not_before)};
  } else if (now > certificate.not_after) {
    fault = {Validity::expired, dated(cause::after_validity, certificate.not_after)};
  } else if (extensions.poisoned) {
    fault = {Validity::precertificate, Reason{cause::poison_extension}};
  }
  if (auto of_key = x509::check_key(certificate.key)) {
    fault.worsen({of_key->malformed ? Validity::malformed : Validity::unsupported,
                  with_detail(cause::subject_key_faulty, std::move(of_key->reason))});
  }
  return fault;
}

}  // namespace latcrypt::workflows::certs
