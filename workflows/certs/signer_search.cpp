#include "workflows/certs/signer_search.h"

#include "formats/x509/name.h"

namespace latcrypt::workflows::certs {

std::string obstacle(const x509::Identifier& identifier, bool signatures_only) {
  if (!identifier.unsupported.empty() || signatures_only || identifier.forbidden.empty()) {
    return identifier.unsupported;
  }
  return "found " + identifier.forbidden + "; --signatures-only takes it";
}

std::string too_many_candidates() {
  return "the keys with the issuer's name pass the limit of " + std::to_string(most_checks) +
         " signature checks";
}

void Query::read(ByteView der) {
  certificate_ = x509::read_certificate(der);
  if (!formats::equal_vartime(certificate_.algorithm, identifier_)) {
    algorithm_ = x509::identify_signature(certificate_.algorithm);
    identifier_.assign(certificate_.algorithm.begin(), certificate_.algorithm.end());
  }
}

void SignerSearch::run(std::vector<Query*>& queries, const IsEnough& is_enough) {
  // Keeps the queries for which `goes_on` holds, asking once for each.
  const auto keep = [&](const auto& goes_on) {
    std::erase_if(queries, [&](Query* query) {
      if (goes_on(*query)) {
        return false;
      }
      query->own_key_.reset();
      explain(*query);
      return true;
    });
  };
  keep([&](Query& query) { return begin(query); });
  while (!queries.empty()) {
    keep([&](Query& query) { return add_check(query); });
    batch_.run();
    keep([&](Query& query) { return take_answer(query, is_enough); });
  }
}

bool SignerSearch::begin(Query& query) {
  const x509::Certificate& certificate = query.certificate_;
  Links& links = query.links;
  links.signers.clear();
  links.self_signed = false;
  links.at_limit = false;
  links.signature = {Standing::bad_signature};
  links.signature.reason = obstacle(query.algorithm_, signatures_only_);
  if (!links.signature.reason.empty()) {
    links.signature.standing = Standing::unsupported;
    return false;
  }
  x509::comparable_name(certificate.issuer, issuer_);
  x509::comparable_name(certificate.subject, subject_);
  query.self_issued_ = issuer_ == subject_;
  query.namesakes_ = issuers_.named(issuer_);
  query.tried_ = 0;
  query.candidates_.assign(query.self_issued_ ? 1 : 0, nullptr);
  if (query.namesakes_ != nullptr) {
    query.namesakes_->list(certificate.extensions.authority_key_id, most_checks + 1,
                           query.candidates_);
  }
  if (signatures_only_ && !query.self_issued_) {
    query.candidates_.push_back(nullptr);
  }
  return true;
}

bool SignerSearch::add_check(Query& query) {
  while (query.tried_ < std::min(query.candidates_.size(), most_checks)) {
    const Signer* signer = query.candidates_[query.tried_++];
    const x509::SubjectKey& key =
        signer != nullptr ? signer->key() : query.own_key_.emplace(query.certificate_.key);
    if (!key.could_make(query.algorithm_)) {
      continue;
    }
    const std::string why = obstacle(key.identifier(), signatures_only_);
    if (why.empty()) {
      query.key_ = &key;
      batch_.add(query.certificate_, query.algorithm_, key, query.answer_);
      return true;
    }
    pass_over(query, why);
  }
  query.links.at_limit = query.tried_ < query.candidates_.size();
  return false;
}

void SignerSearch::pass_over(Query& query, const std::string& why) {
  const bool has_issuers_name =
      query.candidates_[query.tried_ - 1] != nullptr || query.self_issued_;
  if (has_issuers_name && !is_good(query.links.signature.standing)) {
    query.links.signature.worsen(Standing::unsupported, "the issuer's key: " + why);
  }
}

bool SignerSearch::take_answer(Query& query, const IsEnough& is_enough) const {
  if (!query.answer_.good) {
    if (query.answer_.refusal != nullptr) {
      pass_over(query, std::string("libcrypto refuses to check this signature with it: ") +
                           query.answer_.refusal);
    }
    return true;
  }
  Links& links = query.links;
  links.signature = {Standing::signature_ok, query.algorithm_.forbidden};
  if (const std::string& forbidden = query.key_->identifier().forbidden;
      links.signature.reason.empty() && !forbidden.empty()) {
    links.signature.reason = "the issuer's key: " + forbidden;
  }
  if (const Signer* signer = query.candidates_[query.tried_ - 1]) {
    links.signers.push_back(signer);
    return !signatures_only_ && query.tried_ < query.candidates_.size() && !is_enough(query);
  }
  // Its own key signed it, so any other certificate of that name and key did too.
  links.self_signed = true;
  if (query.self_issued_ && query.namesakes_ != nullptr) {
    const auto& by_key = query.namesakes_->by_key;
    if (const auto same = by_key.find(formats::text_of(query.certificate_.key));
        same != by_key.end()) {
      links.signers.push_back(same->second);
    }
  }
  return false;
}

void SignerSearch::explain(Query& query) {
  Finding& finding = query.links.signature;
  if (finding.standing != Standing::bad_signature) {
    return;
  }
  const x509::Certificate& certificate = query.certificate_;
  if (query.namesakes_ == nullptr && !query.self_issued_) {
    finding = {Standing::unknown_issuer,
               "no certificate has the name " + x509::quote_name(certificate.issuer)};
    return;
  }
  finding.reason = x509::signature_defect(query.algorithm_, certificate.signature);
  if (!finding.reason.empty()) {
    query.links.at_limit = false;  // no key could have helped
  } else if (query.links.at_limit) {
    finding = {Standing::unsupported, too_many_candidates()};
  } else {
    finding.reason =
        "the signature fits no key with the name " + x509::quote_name(certificate.issuer);
  }
}

}  // namespace latcrypt::workflows::certs
