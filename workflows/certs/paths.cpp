#include "workflows/certs/paths.h"

#include <queue>

#include "formats/x509/key_check.h"
#include "formats/x509/name.h"
#include "formats/x509/name_constraints.h"

namespace latcrypt::workflows::certs {
namespace {

using x509::Certificate;
using x509::quote_name;

// Of those that end at one signer and differ in what they allow. Only trusted CAs can add to them.
constexpr std::size_t most_paths = 64;

// Where a path ends if it does not go on to a signer.
Finding dead_end(const Certificate& certificate, const Links& links) {
  if (links.self_signed) {
    return {Standing::untrusted,
            "the chain ends at " + quote_name(certificate.subject) + ", which --ca lacks"};
  }
  return links.signature;
}

// An old root may lack basicConstraints, and --ca vouches for it.
bool acts_as_ca(const Issuer& issuer) {
  const Certificate& certificate = issuer.certificate;
  return certificate.extensions.is_ca.value_or(
      issuer.anchor && (certificate.extensions.signs_certificates.value_or(false) ||
                        (certificate.version == 1 && is_self_issued(certificate))));
}

void add_key_fault(const Certificate& certificate, Finding& finding) {
  if (const auto fault = x509::check_key(certificate.key)) {
    finding.worsen(fault->malformed ? Standing::malformed : Standing::unsupported,
                   "subject key: " + fault->reason);
  }
}

}  // namespace

bool Paths::Path::is_as_good_as(const Path& other) const {
  return finding.standing >= other.finding.standing && length <= other.length &&
         cas_left >= other.cas_left && std::ranges::all_of(constrainers, [&](const Issuer* issuer) {
           return std::ranges::count(other.constrainers, issuer) != 0;
         });
}

// Breadth first from the anchors and the dead ends. A path that goes round a loop is never better
// than the same without the loop, so it is dropped.
Paths::Paths(const Issuers& issuers, std::span<const Links> links, x509::Time now)
    : now_(now), ends_(issuers.signer_count()) {
  std::queue<std::pair<std::size_t, std::size_t>> fresh;  // a signer, and one of its paths
  const auto add = [&](const Path& above, const Issuer& issuer) {
    Path path = extend(above, issuer, links[issuer.id]);
    Ends& ends = ends_[issuer.signer->id];
    if (std::ranges::any_of(ends.paths, [&](const Path& old) { return old.is_as_good_as(path); })) {
      return;
    }
    if (ends.paths.size() == most_paths) {
      ends.crowded = true;
      return;
    }
    fresh.emplace(issuer.signer->id, ends.paths.size());
    ends.paths.push_back(std::move(path));
  };
  std::vector<std::vector<const Issuer*>> signed_by(ends_.size());
  for (const Issuer* issuer : issuers.all()) {
    const Links& own = links[issuer->id];
    if (issuer->anchor) {
      add({}, *issuer);
      continue;
    }
    if (own.self_signed || own.signers.empty()) {
      Finding end = dead_end(issuer->certificate, own);
      if (!own.self_signed) {
        end.reason = "issuer " + quote_name(issuer->certificate.subject) + ": " + end.reason;
      }
      add({std::move(end)}, *issuer);
    }
    for (const Signer* signer : own.signers) {
      signed_by[signer->id].push_back(issuer);
    }
  }
  for (; !fresh.empty(); fresh.pop()) {
    const auto [signer, number] = fresh.front();
    const Path above = ends_[signer].paths[number];  // a copy, since the list may grow
    for (const Issuer* issuer : signed_by[signer]) {
      add(above, *issuer);
    }
  }
}

// Section 6.1.4.
Paths::Path Paths::extend(Path path, const Issuer& issuer, const Links& links) const {
  const Certificate& certificate = issuer.certificate;
  const x509::Extensions& extensions = certificate.extensions;
  const bool self_issued = is_self_issued(certificate);
  if (!self_issued) {
    path.finding = step_down(path, certificate, false);
  }
  if (links.at_limit && !issuer.anchor && !is_good(path.finding.standing)) {
    path.finding.worsen(Standing::unsupported, too_many_candidates());
  }
  Finding own = own_faults(certificate);
  add_key_fault(certificate, own);
  if (own.standing < Standing::unsupported) {
    own = {Standing::unsupported, std::string(name_of(own.standing)) + ": " + own.reason};
  }
  if (!acts_as_ca(issuer)) {
    own.worsen(Standing::constraint, "it is no CA");
  } else if (!extensions.signs_certificates.value_or(true)) {
    own.worsen(Standing::constraint, "its key usage lacks keyCertSign");
  } else if (!self_issued && path.cas_left == 0) {
    own.worsen(Standing::constraint, "it is one CA more than the path length constraint of " +
                                         quote_name(path.limiter->certificate.subject) + " allows");
  }
  if (own.standing < path.finding.standing) {
    path.finding = {own.standing, "issuer " + quote_name(certificate.subject) + ": " + own.reason};
  }
  if (++path.length >= longest_chain) {
    path.finding.worsen(Standing::unsupported, "the chain passes the limit of " +
                                                   std::to_string(longest_chain) + " certificates");
  }
  if (path.finding.standing <= Standing::constraint) {
    return {std::move(path.finding), path.length};  // no further constraint can matter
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
Finding Paths::step_down(const Path& path, const Certificate& certificate, bool ends_path) {
  Finding finding = path.finding;
  for (const Issuer* issuer : path.constrainers) {
    if (const auto breach =
            x509::check_names(certificate, ends_path, issuer->certificate.extensions)) {
      finding.worsen(breach->certain ? Standing::constraint : Standing::unsupported,
                     (ends_path ? "" : "issuer " + quote_name(certificate.subject) + ": ") +
                         breach->reason + " of " + quote_name(issuer->certificate.subject));
    }
  }
  return finding;
}

Finding Paths::own_faults(const Certificate& certificate) const {
  const x509::Extensions& extensions = certificate.extensions;
  if (!certificate.fault.empty()) {
    return {Standing::malformed, certificate.fault};
  }
  if (extensions.poisoned) {
    return {Standing::precertificate, "it has the poison extension"};
  }
  if (!extensions.unknown_critical.empty()) {
    return {Standing::unsupported, "the critical extension " +
                                       x509::dotted(formats::text_of(extensions.unknown_critical)) +
                                       " cannot be evaluated"};
  }
  if (extensions.needs_policies) {
    return {Standing::unsupported,
            "it sets rules on certificate policies, which are not evaluated"};
  }
  if (now_ < certificate.not_before) {
    return {Standing::not_yet_valid, "valid from " + x509::format_time(certificate.not_before)};
  }
  if (now_ > certificate.not_after) {
    return {Standing::expired, "valid until " + x509::format_time(certificate.not_after)};
  }
  return {Standing::valid};
}

Finding Paths::best_above(const Certificate& certificate, const Links& links) const {
  std::optional<Finding> best;
  if (links.self_signed || links.signers.empty()) {
    best = dead_end(certificate, links);
  }
  bool crowded = false;
  for (const Signer* signer : links.signers) {
    crowded = crowded || ends_[signer->id].crowded;
    for (const Path& path : ends_[signer->id].paths) {
      if (best && best->standing >= path.finding.standing) {
        continue;
      }
      if (Finding finding = step_down(path, certificate, true);
          !best || finding.standing > best->standing) {
        best = std::move(finding);
      }
    }
  }
  if (!best) {
    best = {Standing::untrusted, "its issuers form a loop that reaches no root"};
  }
  if (!is_good(best->standing) && (links.at_limit || crowded)) {
    best->worsen(Standing::unsupported,
                 links.at_limit
                     ? too_many_candidates()
                     : "the paths to its issuer pass the limit of " + std::to_string(most_paths));
  }
  return std::move(*best);
}

bool Paths::has_good_path(const Certificate& certificate, const Links& links) const {
  return is_good(best_above(certificate, links).standing);
}

Finding Paths::judge(const Query& query, const Links& links, bool anchor) const {
  Finding finding = own_faults(query.certificate());
  if (finding.standing == Standing::precertificate) {
    const Finding& signature = links.signature;
    finding.reason = is_good(signature.standing)
                         ? "its signature is good"
                         : std::string(name_of(signature.standing)) + ": " + signature.reason;
  } else if (anchor) {
    if (std::string why = obstacle(query.algorithm(), false); !why.empty()) {
      finding.worsen(Standing::unsupported, std::move(why));
    }
  } else if (finding.standing > Standing::unsupported) {
    Finding above = best_above(query.certificate(), links);
    finding.worsen(above.standing, std::move(above.reason));
  }
  add_key_fault(query.certificate(), finding);
  return finding;
}

}  // namespace latcrypt::workflows::certs
