#include "workflows/certs/path_validator.h"

#include <queue>
#include <utility>

#include "formats/x509/key_check.h"

namespace latcrypt::workflows::certs {
namespace {

// Its signature is not checked, but its line says what the signature is worth.
WorstFault anchors_signature(const Query& query, const Issuer& anchor) {
  if (auto why = algorithm_obstacle(query.algorithm(), false)) {
    return {Validity::unsupported, std::move(why)};
  }
  return strength_of(query.algorithm(),
                     is_self_issued(anchor.certificate) ? &anchor.key->loaded() : nullptr);
}

}  // namespace

// Breadth first from the anchors and the dead ends. A path that goes round a loop is never better
// than the same without the loop, so it is dropped.
PathValidator::PathValidator(const Issuers& issuers, std::span<const Links> links,
                             const PathRules& rules)
    : issuers_(issuers), links_(links), rules_(rules), ends_(issuers.key_count()) {
  std::queue<std::pair<std::size_t, std::size_t>> fresh;  // a key, and one of its paths
  const auto add = [&](Path path, const Issuer& issuer) {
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
      add(rules.begin_at(*issuer), *issuer);
      continue;
    }
    if (own.self_signed || own.keys.empty()) {
      const WorstFault end = dead_end(issuer->certificate, own);
      const bool names_it = end.reason && end.reason->cause == cause::root_not_trusted;
      add(rules.extend({{names_it ? end : blame(issuer->certificate, end)}}, *issuer, own),
          *issuer);
    }
    for (const IssuerKey* key : own.keys) {
      signed_by[key->id].push_back(issuer);
    }
  }
  for (; !fresh.empty(); fresh.pop()) {
    const auto [key, number] = fresh.front();
    const Path above = ends_[key].paths[number];  // a copy, since the list may grow
    for (const Issuer* issuer : signed_by[key]) {
      add(rules.extend(above, *issuer, links[issuer->id]), *issuer);
    }
  }
}

// Where a path ends if it does not go on to an issuer's key.
WorstFault PathValidator::dead_end(const x509::Certificate& certificate, const Links& links) const {
  if (!links.self_signed) {
    return links.signature;
  }
  return {Validity::untrusted, rules_.trust.rejects(certificate)
                                   ? Reason{cause::rejected_by_store}
                                   : naming(cause::root_not_trusted, certificate.subject)};
}

Judgement PathValidator::best_above(const x509::Certificate& certificate,
                                    const Links& links) const {
  std::optional<Judgement> best;
  if (links.self_signed || links.keys.empty()) {
    best = {dead_end(certificate, links)};
  }
  bool crowded = false;
  for (const IssuerKey* key : links.keys) {
    crowded = crowded || ends_[key->id].crowded;
    for (const Path& path : ends_[key->id].paths) {
      if (best && best->rank() >= path.rank()) {
        continue;
      }
      Judgement result = rules_.step_down(path, certificate, links, true);
      result.fault.worsen(rules_.unfitness(path, certificate));
      if (!best || result.rank() > best->rank()) {
        best = std::move(result);
      }
    }
  }
  if (!best) {
    best = Judgement{{Validity::untrusted, Reason{cause::issuers_loop}}};
  }
  if (!is_good(best->fault.validity) && crowded) {
    best->fault.worsen(past_limit(cause::too_many_paths, most_paths));
  }
  return std::move(*best);
}

bool PathValidator::has_good_path(const x509::Certificate& certificate, const Links& links) const {
  return is_good(best_above(certificate, links).fault.validity);
}

Judgement PathValidator::judge(const Query& query, const Links& links, const Issuer* known) const {
  const x509::Certificate& certificate = query.certificate();
  const bool is_anchor = known != nullptr && known->anchor;
  Judgement result = is_anchor
                         ? Judgement{{Validity::valid}, known, rules_.revocations != nullptr, true}
                         : best_above(certificate, links);
  WorstFault fault{Validity::valid};
  if (WorstFault own = is_anchor ? anchors_signature(query, *known) : fault;
      !is_good(own.validity)) {
    fault = std::move(own);
  }
  fault.worsen(rules_.own_faults(certificate));
  fault.worsen(rules_.purpose_fault(certificate));
  if (fault.validity == Validity::precertificate && !is_anchor) {
    fault.reason = Reason{cause::precertificate_signed};
  }
  fault.worsen(std::move(result.fault));
  result.fault = std::move(fault);
  result.quantum_safe = result.quantum_safe && x509::summarize_key(certificate.key).quantum_safe;
  return result;
}

Powers PathValidator::powers() const {
  Powers powers;
  for (const Issuer* issuer : issuers_.all()) {
    if (rules_.revocations->has_signed(*issuer->key) &&
        is_good(rules_.own_faults(issuer->certificate).validity)) {
      add_powers(*issuer, powers);
    }
  }
  return powers;
}

// A responder's own status is seldom published (RFC 6960, section 4.2.2.2.1), so it may be unknown.
void PathValidator::add_powers(const Issuer& signer, Powers& powers) const {
  const x509::Extensions& extensions = signer.certificate.extensions;
  const Links& links = links_[signer.id];
  const bool signs_crls = extensions.signs_crls.value_or(acts_as_ca(signer));
  const auto grant = [&](const IssuerKey* named, const IssuerKey* under, bool fully) {
    Power& power = powers[{signer.key->spki(), named, under}];
    power = std::max(power, fully ? Power::vouches : Power::revokes);
  };
  if (signer.anchor && signs_crls) {
    grant(signer.key, signer.key, true);
  }
  for (const IssuerKey* key : links.keys) {
    for (const Path& path : ends_[key->id].paths) {
      if (path.vantage.issuer == nullptr) {
        continue;
      }
      const Validity validity =
          rules_.step_down(path, signer.certificate, links, false).fault.validity;
      if (signs_crls && validity >= Validity::weak) {
        grant(signer.key, path.vantage.anchor, is_good(validity));
      }
      if (extensions.lists_purpose(x509::purpose::ocsp) && validity > Validity::revoked) {
        grant(nullptr, key, is_good(links.signature.validity));
      }
    }
  }
}

}  // namespace latcrypt::workflows::certs
