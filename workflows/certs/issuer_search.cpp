#include "workflows/certs/issuer_search.h"

#include "formats/x509/name.h"
#include "workflows/certs/prefetch.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::workflows::certs {
namespace {

std::optional<Reason> obstacle(const x509::Identifier& identifier, bool signatures_only,
                               Cause unsupported, Cause forbidden) {
  if (!identifier.unsupported.empty()) {
    return with_detail(unsupported, identifier.unsupported);
  }
  if (!identifier.forbidden.empty() && !signatures_only) {
    return with_detail(forbidden, identifier.forbidden);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Reason> algorithm_obstacle(const x509::Identifier& algorithm, bool signatures_only) {
  return obstacle(algorithm, signatures_only, cause::algorithm_unsupported,
                  cause::algorithm_forbidden);
}

WorstFault strength_of(const x509::SignatureAlgorithm& algorithm, const x509::SubjectKey* key) {
  if (!algorithm.weak.empty()) {
    return {Validity::weak, with_detail(cause::algorithm_weak, algorithm.weak)};
  }
  if (key != nullptr && !key->identifier().weak.empty()) {
    return {Validity::weak, with_detail(cause::issuer_key_weak, key->identifier().weak)};
  }
  return {Validity::signature_ok};
}

void Query::read(ByteView der) {
  certificate_ = x509::read_certificate(der);
  identify();
}

void Query::read(const x509::Signed& statement, std::vector<const IssuerKey*> candidates) {
  certificate_ = {};
  static_cast<x509::Signed&>(certificate_) = statement;
  candidates_ = std::move(candidates);
  identify();
}

void Query::identify() {
  thread_local formats::Memo<std::shared_ptr<const x509::SignatureAlgorithm>> algorithms;
  algorithm_ = algorithms.get(certificate_.algorithm, [](ByteView identifier) {
    return std::make_shared<x509::SignatureAlgorithm>(x509::identify_signature(identifier));
  });
}

void IssuerSearch::add(Query& query) {
  if (begin(query) && add_check(query)) {
    pending_.push_back(&query);
  } else {
    end(query);
  }
}

void IssuerSearch::run(const IsEnough& is_enough) {
  constexpr std::size_t ahead = 2;
  while (!pending_.empty()) {
    batch_.run();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < pending_.size(); ++i) {
      prefetch(pending_[std::min(i + ahead, pending_.size() - 1)], sizeof(Query));
      if (Query& query = *pending_[i]; take_answer(query, is_enough) && add_check(query)) {
        pending_[kept++] = &query;
      } else {
        end(query);
      }
    }
    pending_.resize(kept);
  }
}

bool IssuerSearch::begin(Query& query) {
  const x509::Certificate& certificate = query.certificate_;
  Links& links = query.links;
  links.keys.clear();
  links.self_signed = false;
  links.remark.reset();
  if (auto why = algorithm_obstacle(query.algorithm(), signatures_only_)) {
    links.signature = {Validity::unsupported, std::move(why)};
    return false;
  }
  links.signature = {Validity::bad_signature};  // until a key fits, or `end` finds the reason
  query.tried_ = 0;
  query.has_all_candidates_ = certificate.der.empty();
  if (query.has_all_candidates_) {
    return true;
  }
  const IssuerName& issuer = issuer_names_.get(certificate.issuer, [this](ByteView name) {
    IssuerName known{};
    x509::comparable_name(name, known.comparable);
    known.namesakes = issuers_.named(known.comparable);
    return known;
  });
  x509::comparable_name(certificate.subject, subject_);
  query.self_issued_ = issuer.comparable == subject_;
  query.namesakes_ = issuer.namesakes;
  query.candidates_.assign(query.self_issued_ ? 1 : 0, nullptr);
  if (query.namesakes_ != nullptr) {
    query.namesakes_->list_likely(certificate.extensions.authority_key_id, query.candidates_);
  }
  return true;
}

// Long shots come in only when no likely key has fitted.
bool IssuerSearch::has_candidate(Query& query) const {
  if (query.tried_ == query.candidates_.size() && !query.has_all_candidates_ &&
      !query.has_signer()) {
    query.has_all_candidates_ = true;
    if (query.namesakes_ != nullptr) {
      query.namesakes_->list_long_shots(query.certificate_.extensions.authority_key_id,
                                        query.candidates_);
    }
    if (signatures_only_ && !query.self_issued_) {
      query.candidates_.push_back(nullptr);
    }
  }
  return query.tried_ < std::min(query.candidates_.size(), most_checks);
}

bool IssuerSearch::add_check(Query& query) {
  while (has_candidate(query)) {
    const IssuerKey* candidate = query.candidates_[query.tried_++];
    if (candidate == nullptr) {
      query.own_key_ = std::make_unique<x509::SubjectKey>(query.certificate_.key);
    }
    const x509::SubjectKey& key = candidate != nullptr ? candidate->loaded() : *query.own_key_;
    if (!key.could_make(query.algorithm())) {
      continue;
    }
    auto why = obstacle(key.identifier(), signatures_only_, cause::issuer_key_unsupported,
                        cause::issuer_key_forbidden);
    if (!why) {
      query.key_ = &key;
      batch_.add(query.certificate_, query.algorithm(), key, query.answer_);
      return true;
    }
    pass_over(query, std::move(*why));
  }
  return false;
}

void IssuerSearch::pass_over(Query& query, Reason why) {
  const bool has_issuers_name =
      query.candidates_[query.tried_ - 1] != nullptr || query.self_issued_;
  if (has_issuers_name && !query.has_signer()) {
    query.links.signature.worsen({Validity::unsupported, std::move(why)});
  }
}

bool IssuerSearch::take_answer(Query& query, const IsEnough& is_enough) const {
  if (!query.answer_.good) {
    if (query.answer_.refusal != nullptr) {
      pass_over(query, with_detail(cause::issuer_key_refused, query.answer_.refusal));
    }
    return true;
  }
  Links& links = query.links;
  if (WorstFault strength = strength_of(query.algorithm(), query.key_);
      !query.has_signer() || strength.validity < links.signature.validity) {
    links.signature = std::move(strength);
  }
  if (!query.algorithm().forbidden.empty()) {
    links.remark = with_detail(cause::algorithm_tolerated, query.algorithm().forbidden);
  } else if (const std::string& form = query.key_->identifier().forbidden; !form.empty()) {
    links.remark = with_detail(cause::issuer_key_tolerated, form);
  }
  if (const IssuerKey* key = query.candidates_[query.tried_ - 1]) {
    links.keys.push_back(key);
    return !signatures_only_ && query.tried_ < query.candidates_.size() && !is_enough(query);
  }
  // Its own key signed it, so any other certificate of that name and key did too.
  links.self_signed = true;
  if (query.self_issued_ && query.namesakes_ != nullptr) {
    const auto& by_key = query.namesakes_->by_key;
    if (const auto same = by_key.find(formats::text_of(query.certificate_.key));
        same != by_key.end()) {
      links.keys.push_back(same->second);
    }
  }
  return false;
}

void IssuerSearch::end(Query& query) {
  query.own_key_.reset();
  WorstFault& fault = query.links.signature;
  if (fault.validity != Validity::bad_signature) {
    return;
  }
  const x509::Certificate& certificate = query.certificate_;
  if (query.namesakes_ == nullptr && !query.self_issued_) {
    fault = {Validity::unknown_issuer, naming(cause::issuer_not_found, certificate.issuer)};
    return;
  }
  if (std::string defect = x509::signature_defect(query.algorithm(), certificate.signature);
      !defect.empty()) {
    fault.reason = with_detail(cause::signature_defective, std::move(defect));
  } else if (query.tried_ < query.candidates_.size()) {
    fault = past_limit(cause::too_many_issuer_keys, most_checks);
  } else {
    fault.reason = naming(cause::no_issuer_key_fits, certificate.issuer);
  }
}

std::vector<Links> search_all(Runner& runner, const Issuers& issuers, bool signatures_only,
                              std::size_t count,
                              const std::function<bool(std::size_t, Query&)>& read) {
  const std::size_t share = std::clamp<std::size_t>(count / runner.threads(), 8, 256);
  std::vector<Links> links;
  if (count == 0) {
    return links;
  }
  links.reserve(count);
  run_in_order(
      runner.threads(), runner.observer(), (count + share - 1) / share,
      [&](std::size_t number) {
        std::vector<Query> queries(std::min(share, count - number * share));
        IssuerSearch search(issuers, signatures_only, runner.engine());
        for (std::size_t i = 0; i < queries.size(); ++i) {
          if (read(number * share + i, queries[i])) {
            search.add(queries[i]);
          }
        }
        search.run([](const Query& /*query*/) { return false; });
        return queries;
      },
      [&](std::vector<Query>& queries) {
        for (Query& query : queries) {
          links.push_back(std::move(query.links));
        }
      });
  return links;
}

}  // namespace latcrypt::workflows::certs
