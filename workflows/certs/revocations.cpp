// Checking the statements' signatures, and indexing what they say.
#include "workflows/certs/revocations.h"

#include "workflows/certs/issuer_search.h"

namespace latcrypt::workflows::certs {
namespace {

using Candidates = std::vector<const IssuerKey*>;

template <class Statement>
std::vector<const Statement*> values_of(
    const std::map<std::string, Statement, std::less<>>& statements) {
  std::vector<const Statement*> values;
  values.reserve(statements.size());
  for (const auto& [der, statement] : statements) {
    values.push_back(&statement);
  }
  return values;
}

// The keys that a response may mean by its responder.
class Responders {
 public:
  explicit Responders(const Issuers& issuers) : issuers_(issuers) {
    std::set<std::string_view> seen;
    for (const Issuer* issuer : issuers.all()) {
      if (seen.insert(issuer->key->spki()).second) {
        by_hash_[x509::ocsp_key_hash("SHA1", issuer->certificate.key)].push_back(issuer->key);
      }
    }
  }

  [[nodiscard]] Candidates of(const x509::OcspResponse& response) const {
    if (!response.responder_key_hash.empty()) {
      const auto found = by_hash_.find(formats::text_of(response.responder_key_hash));
      return found != by_hash_.end() ? found->second : Candidates();
    }
    ByteView key_id;
    for (const ByteView der : response.certificates) {
      const Issuer* own = issuers_.find(der);
      if (own != nullptr &&
          formats::equal_vartime(own->certificate.subject, response.responder_name)) {
        key_id = own->certificate.extensions.key_id;
      }
    }
    return issuers_.candidates(response.responder_name, key_id);
  }

 private:
  const Issuers& issuers_;
  std::map<std::string, Candidates, std::less<>> by_hash_;
};

// Of positive numbers from shortest_integer.
auto in_order(std::string_view number) { return std::pair(number.size(), number); }

}  // namespace

Revocations::Revocations(Runner& runner, const Statements& statements, const Issuers& issuers,
                         x509::Time now)
    : now_(now), counts_{statements.crls.size(), statements.responses.size()} {
  add_crls(runner, statements, issuers);
  if (!statements.responses.empty()) {
    add_responses(runner, statements, issuers);
  }
}

void Revocations::add_crls(Runner& runner, const Statements& statements, const Issuers& issuers) {
  const auto crls = values_of(statements.crls);
  const std::vector<Links> links =
      search_all(runner, issuers, false, crls.size(), [&](std::size_t i, Query& query) {
        query.read(*crls[i], issuers.candidates(crls[i]->issuer, crls[i]->authority_key_id));
        return true;
      });
  std::size_t entries = 0;
  for (std::size_t i = 0; i < crls.size(); ++i) {
    const x509::Crl& crl = *crls[i];
    counts_.unverified += links[i].keys.empty() ? 1 : 0;
    counts_.not_current += links[i].keys.empty() || is_current(crl) ? 0 : 1;
    if (crl.scope.only_attributes) {
      continue;
    }
    for (const IssuerKey* key : links[i].keys) {
      keys_.insert(key->spki());
      lists_.push_back({{key, crl.understood && is_good(links[i].signature.validity)},
                        &crl,
                        &*names_.insert(x509::point_name_of_directory(crl.issuer)).first});
      entries += crl.entry_count;
    }
  }
  listings_.reserve(entries);
  for (const List& list : lists_) {
    list_entries(list);
  }
  std::ranges::sort(listings_, {}, &Listing::key);
  shelve_current_lists();
}

void Revocations::list_entries(const List& list) {
  const std::uint8_t* last_issuer = list.crl->issuer.data();
  const x509::PointName* issuer = list.issuer;
  x509::each_entry(*list.crl, [&](const x509::CrlEntry& entry) {
    if (std::exchange(last_issuer, entry.issuer.data()) != entry.issuer.data()) {
      issuer = &*names_.insert(x509::point_name_of_directory(entry.issuer)).first;
    }
    listings_.push_back({entry, issuer, entry.serial, &list});
  });
}

// A delta CRL counts only beside a complete one that it continues, which need not be current
// (section 5.2.4).
void Revocations::shelve_current_lists() {
  std::map<std::pair<const IssuerKey*, std::string_view>,
           std::set<std::pair<std::size_t, std::string_view>>>
      complete_numbers;
  const auto numbers_beside = [&](const List& list) -> auto& {
    return complete_numbers[{list.signer, formats::text_of(list.crl->scope.der)}];
  };
  for (const List& list : lists_) {
    if (list.sound && !list.crl->is_delta() && list.crl->this_update <= now_) {
      numbers_beside(list).insert(in_order(list.crl->number));
    }
  }
  for (const List& list : lists_) {
    const x509::Crl& crl = *list.crl;
    const auto& numbers = numbers_beside(list);
    const auto base = numbers.lower_bound(in_order(crl.base_number));
    if (!list.sound || !is_current(crl) ||
        (crl.is_delta() && (base == numbers.end() || *base > in_order(crl.number)))) {
      continue;
    }
    for (const IssuerKey* signer : {list.signer, static_cast<const IssuerKey*>(nullptr)}) {
      for (const x509::PointName& name : crl.scope.names) {
        shelves_[{list.issuer, name, signer}].push_back(&list);
      }
      if (crl.scope.names.empty()) {
        shelves_[{list.issuer, "", signer}].push_back(&list);
      }
    }
  }
}

void Revocations::add_responses(Runner& runner, const Statements& statements,
                                const Issuers& issuers) {
  const auto responses = values_of(statements.responses);
  const Responders responders(issuers);
  const std::vector<Links> links =
      search_all(runner, issuers, false, responses.size(), [&](std::size_t i, Query& query) {
        query.read(*responses[i], responders.of(*responses[i]));
        return true;
      });
  for (std::size_t i = 0; i < responses.size(); ++i) {
    const x509::OcspResponse& response = *responses[i];
    const bool is_stale = std::ranges::none_of(
        response.answers, [&](const x509::Period& period) { return is_current(period); });
    counts_.unverified += links[i].keys.empty() ? 1 : 0;
    counts_.not_current += !links[i].keys.empty() && is_stale ? 1 : 0;
    for (const IssuerKey* key : links[i].keys) {
      keys_.insert(key->spki());
      const Source source{key, response.understood && is_good(links[i].signature.validity)};
      for (const x509::OcspAnswer& answer : response.answers) {
        if (answer.hash != nullptr) {
          hashes_.insert(answer.hash);
          answers_[answer.serial].emplace(std::string(formats::text_of(answer.issuer_name_hash))
                                              .append(formats::text_of(answer.issuer_key_hash)),
                                          Answer{source, &answer});
        }
      }
    }
  }
}

bool Revocations::is_current(const x509::Period& period) const {
  return period.this_update <= now_ &&
         now_ <= period.next_update.value_or(period.this_update + default_life);
}

const x509::PointName* Revocations::known_name(const x509::PointName& name) const {
  const auto found = names_.find(name);
  return found != names_.end() ? &*found : nullptr;
}

}  // namespace latcrypt::workflows::certs
