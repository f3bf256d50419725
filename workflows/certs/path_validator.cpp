#include "workflows/certs/path_validator.h"

#include <queue>
#include <utility>

#include "formats/x509/key_check.h"
#include "formats/x509/name.h"
#include "formats/x509/name_constraints.h"

namespace latcrypt::workflows::certs {
namespace {

using x509::Certificate;

constexpr std::size_t longest_chain = 16;  // certificates, the anchor and the last included
// Of those that end at one key and differ in what they allow. Only trusted CAs can add to them.
constexpr std::size_t most_paths = 64;

// Where a path ends if it does not go on to an issuer's key.
WorstFault dead_end(const Certificate& certificate, const Links& links) {
  if (links.self_signed) {
    return {Validity::untrusted, naming(cause::root_not_trusted, certificate.subject)};
  }
  return links.signature;
}

// An issuer's own fault, as the certificates below it have it.
WorstFault blame(const Certificate& issuer, WorstFault fault) {
  fault.issuer_at_fault = x509::quote_name(issuer.subject);
  return fault;
}

// An old root may lack basicConstraints, and --ca vouches for it.
bool acts_as_ca(const Issuer& issuer) {
  const Certificate& certificate = issuer.certificate;
  return certificate.extensions.is_ca.value_or(
      issuer.anchor && (certificate.extensions.signs_certificates.value_or(false) ||
                        (certificate.version == 1 && is_self_issued(certificate))));
}

void add_key_fault(const Certificate& certificate, WorstFault& fault) {
  if (auto of_key = x509::check_key(certificate.key)) {
    fault.worsen({of_key->malformed ? Validity::malformed : Validity::unsupported,
                  with_detail(cause::subject_key_faulty, std::move(of_key->reason))});
  }
}

}  // namespace

bool PathValidator::Path::is_as_good_as(const Path& other) const {
  return fault.validity >= other.fault.validity && length <= other.length &&
         cas_left >= other.cas_left && std::ranges::all_of(constrainers, [&](const Issuer* issuer) {
           return std::ranges::count(other.constrainers, issuer) != 0;
         });
}

// Breadth first from the anchors and the dead ends. A path that goes round a loop is never better
// than the same without the loop, so it is dropped.
PathValidator::PathValidator(const Issuers& issuers, std::span<const Links> links, x509::Time now)
    : now_(now), ends_(issuers.key_count()) {
  std::queue<std::pair<std::size_t, std::size_t>> fresh;  // a key, and one of its paths
  const auto add = [&](const Path& above, const Issuer& issuer) {
    Path path = extend(above, issuer, links[issuer.id]);
    Ends& ends = ends_[issuer.key->id];
    if (std::ranges::any_of(ends.paths, [&](const Path& old) { return old.is_as_good_as(path); })) {
      return;
    }
    if (ends.paths.size() == most_paths) {
      ends.crowded = true;
      return;
    }
    fresh.emplace(issuer.key->id, ends.paths.size());
    ends.paths.push_back(std::move(path));
  };
  std::vector<std::vector<const Issuer*>> signed_by(ends_.size());
  for (const Issuer* issuer : issuers.all()) {
    const Links& own = links[issuer->id];
    if (issuer->anchor) {
      add({}, *issuer);
      continue;
    }
    if (own.self_signed || own.keys.empty()) {
      const WorstFault end = dead_end(issuer->certificate, own);
      add({own.self_signed ? end : blame(issuer->certificate, end)}, *issuer);
    }
    for (const IssuerKey* key : own.keys) {
      signed_by[key->id].push_back(issuer);
    }
  }
  for (; !fresh.empty(); fresh.pop()) {
    const auto [key, number] = fresh.front();
    const Path above = ends_[key].paths[number];  // a copy, since the list may grow
    for (const Issuer* issuer : signed_by[key]) {
      add(above, *issuer);
    }
  }
}

// Section 6.1.4.
PathValidator::Path PathValidator::extend(Path path, const Issuer& issuer,
                                          const Links& links) const {
  const Certificate& certificate = issuer.certificate;
  const x509::Extensions& extensions = certificate.extensions;
  const bool self_issued = is_self_issued(certificate);
  if (!self_issued) {
    path.fault = step_down(path, certificate, false);
  }
  if (links.at_limit && !issuer.anchor && !is_good(path.fault.validity)) {
    path.fault.worsen(too_many_candidates());
  }
  WorstFault own = own_faults(certificate);
  add_key_fault(certificate, own);
  if (own.validity < Validity::unsupported) {
    own.underlying = std::exchange(own.validity, Validity::unsupported);
  }
  if (!acts_as_ca(issuer)) {
    own.worsen({Validity::constraint, Reason{cause::not_a_ca}});
  } else if (!extensions.signs_certificates.value_or(true)) {
    own.worsen({Validity::constraint, Reason{cause::not_for_certificates}});
  } else if (!self_issued && path.cas_left == 0) {
    own.worsen({Validity::constraint,
                naming(cause::path_length_constraint, path.limiter->certificate.subject)});
  }
  if (own.validity < path.fault.validity) {
    path.fault = blame(certificate, std::move(own));
  }
  if (++path.length >= longest_chain) {
    path.fault.worsen(past_limit(cause::chain_too_long, longest_chain));
  }
  if (path.fault.validity <= Validity::constraint) {
    return {std::move(path.fault), path.length};  // no further constraint can matter
  }
  path.cas_left -= self_issued || path.limiter == nullptr ? 0 : 1;
  if (extensions.path_length && *extensions.path_length < path.cas_left) {
    path.cas_left = *extensions.path_length;
    path.limiter = &issuer;
  }
  if (!extensions.permitted.empty() || !extensions.excluded.empty()) {
    path.constrainers.push_back(&issuer);
  }
  return path;
}

// Section 6.1.3, (b) and (c).
WorstFault PathValidator::step_down(const Path& path, const Certificate& certificate,
                                    bool ends_path) {
  WorstFault fault = path.fault;
  for (const Issuer* issuer : path.constrainers) {
    if (auto breach = x509::check_names(certificate, ends_path, issuer->certificate.extensions)) {
      WorstFault own{breach->certain ? Validity::constraint : Validity::unsupported,
                     naming(cause::name_constraint, issuer->certificate.subject)};
      own.reason->detail = std::move(breach->reason);
      fault.worsen(ends_path ? own : blame(certificate, own));
    }
  }
  return fault;
}

WorstFault PathValidator::own_faults(const Certificate& certificate) const {
  const x509::Extensions& extensions = certificate.extensions;
  if (!certificate.fault.empty()) {
    return {Validity::malformed, with_detail(cause::malformed, certificate.fault)};
  }
  if (extensions.poisoned) {
    return {Validity::precertificate, Reason{cause::poison_extension}};
  }
  if (!extensions.unknown_critical.empty()) {
    return {Validity::unsupported,
            Reason{.cause = cause::unknown_critical_extension,
                   .found = x509::dotted(formats::text_of(extensions.unknown_critical))}};
  }
  if (extensions.needs_policies) {
    return {Validity::unsupported, Reason{cause::policies_not_evaluated}};
  }
  if (now_ < certificate.not_before) {
    return {Validity::not_yet_valid, Reason{.cause = cause::before_validity,
                                            .found = x509::format_time(certificate.not_before)}};
  }
  if (now_ > certificate.not_after) {
    return {Validity::expired, Reason{.cause = cause::after_validity,
                                      .found = x509::format_time(certificate.not_after)}};
  }
  return {Validity::valid};
}

WorstFault PathValidator::best_above(const Certificate& certificate, const Links& links) const {
  std::optional<WorstFault> best;
  if (links.self_signed || links.keys.empty()) {
    best = dead_end(certificate, links);
  }
  bool crowded = false;
  for (const IssuerKey* key : links.keys) {
    crowded = crowded || ends_[key->id].crowded;
    for (const Path& path : ends_[key->id].paths) {
      if (best && best->validity >= path.fault.validity) {
        continue;
      }
      if (WorstFault fault = step_down(path, certificate, true);
          !best || fault.validity > best->validity) {
        best = std::move(fault);
      }
    }
  }
  if (!best) {
    best = {Validity::untrusted, Reason{cause::issuers_loop}};
  }
  if (!is_good(best->validity) && (links.at_limit || crowded)) {
    best->worsen(links.at_limit ? too_many_candidates()
                                : past_limit(cause::too_many_paths, most_paths));
  }
  return std::move(*best);
}

bool PathValidator::has_good_path(const Certificate& certificate, const Links& links) const {
  return is_good(best_above(certificate, links).validity);
}

WorstFault PathValidator::judge(const Query& query, const Links& links, bool anchor) const {
  WorstFault fault = own_faults(query.certificate());
  if (fault.validity == Validity::precertificate) {
    if (is_good(links.signature.validity)) {
      fault.reason = Reason{cause::precertificate_signed};
    } else {
      fault.reason = links.signature.reason;
      fault.underlying = links.signature.validity;
    }
  } else if (anchor) {
    if (auto why = algorithm_obstacle(query.algorithm(), false)) {
      fault.worsen({Validity::unsupported, std::move(why)});
    }
  } else if (fault.validity > Validity::unsupported) {
    fault.worsen(best_above(query.certificate(), links));
  }
  add_key_fault(query.certificate(), fault);
  return fault;
}

}  // namespace latcrypt::workflows::certs
