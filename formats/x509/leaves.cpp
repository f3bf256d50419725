#include "formats/x509/leaves.h"

#include <map>

#include "formats/x509/name.h"

namespace latcrypt::formats::x509 {
namespace {

std::string comparable(ByteView name) {
  std::string text;
  comparable_name(name, text);
  return text;
}

bool names_itself(const Certificate& certificate) {
  return comparable(certificate.subject) == comparable(certificate.issuer);
}

}  // namespace

std::vector<bool> find_issuers(std::span<const Certificate> certificates) {
  std::multimap<std::string, std::size_t> by_subject;
  for (std::size_t i = 0; i < certificates.size(); ++i) {
    by_subject.emplace(comparable(certificates[i].subject), i);
  }
  std::vector<bool> is_issuer(certificates.size());
  for (const Certificate& issued : certificates) {
    const ByteView key_id = issued.extensions.authority_key_id;
    const bool own_name = names_itself(issued);
    for (auto [at, end] = by_subject.equal_range(comparable(issued.issuer)); at != end; ++at) {
      const Certificate& other = certificates[at->second];
      if (!equal_vartime(other.key, issued.key) &&
          (!own_name || (!key_id.empty() && equal_vartime(key_id, other.extensions.key_id)))) {
        is_issuer[at->second] = true;
      }
    }
  }
  return is_issuer;
}

std::vector<bool> find_leaves(std::span<const Certificate> certificates) {
  // 0 for an issuer, then a root, another CA, and an end entity.
  std::vector<int> ranks;
  const std::vector<bool> is_issuer = find_issuers(certificates);
  for (std::size_t i = 0; i < certificates.size(); ++i) {
    const bool own_name = names_itself(certificates[i]);
    ranks.push_back(is_issuer[i]                                           ? 0
                    : !certificates[i].extensions.is_ca.value_or(own_name) ? 3
                    : own_name                                             ? 1
                                                                           : 2);
  }
  const int best = ranks.empty() ? 0 : std::max(1, *std::ranges::max_element(ranks));
  std::vector<bool> is_leaf(ranks.size());
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    is_leaf[i] = ranks[i] == best;
  }
  return is_leaf;
}

}  // namespace latcrypt::formats::x509
