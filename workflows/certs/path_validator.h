// The paths down to each issuer are worked out once, so that any other certificate costs one more
// step.
#pragma once

#include "workflows/certs/path.h"

namespace latcrypt::workflows::certs {

class PathValidator {
 public:
  // Of those that end at one key and differ in what they allow. Only trusted CAs can add to them.
  static constexpr std::size_t most_paths = 64;

  // `links` are those of issuers.all(), in order. All three must outlive it.
  PathValidator(const Issuers& issuers, std::span<const Links> links, const PathRules& rules);

  // Whether some key in `links` ends a path that has no fault above the certificate.
  [[nodiscard]] bool has_good_path(const x509::Certificate& certificate, const Links& links) const;
  // `known` is the certificate among the issuers, or null.
  [[nodiscard]] Judgement judge(const Query& query, const Links& links, const Issuer* known) const;
  // Of those whose keys have signed revocation data.
  [[nodiscard]] Powers powers() const;

 private:
  struct Ends {
    std::vector<Path> paths;  // none is as good as a later one
    bool crowded = false;     // some were left out
  };

  [[nodiscard]] Judgement best_above(const x509::Certificate& certificate,
                                     const Links& links) const;
  [[nodiscard]] WorstFault dead_end(const x509::Certificate& certificate, const Links& links) const;
  void add_powers(const Issuer& signer, Powers& powers) const;

  const Issuers& issuers_;
  std::span<const Links> links_;
  const PathRules& rules_;
  std::vector<Ends> ends_;  // by IssuerKey::id
};

}  // namespace latcrypt::workflows::certs
