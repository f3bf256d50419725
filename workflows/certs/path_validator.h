// Path validation (RFC 5280, section 6.1). The paths down to each issuer are worked out once, so
// that any other certificate costs one more step.
#pragma once

#include "workflows/certs/issuer_search.h"

namespace latcrypt::workflows::certs {

class PathValidator {
 public:
  // `links` are those of issuers.all(), in order.
  PathValidator(const Issuers& issuers, std::span<const Links> links, x509::Time now);

  // Whether some key in `links` ends a path that has no fault above the certificate.
  [[nodiscard]] bool has_good_path(const x509::Certificate& certificate, const Links& links) const;
  [[nodiscard]] WorstFault judge(const Query& query, const Links& links, bool anchor) const;

 private:
  // What a path, from its top down to some issuer, means for the certificates below.
  struct Path {
    WorstFault fault{Validity::valid};
    std::size_t length = 0;
    std::uint64_t cas_left = UINT64_MAX;        // max_path_length
    const Issuer* limiter = nullptr;            // who set that
    std::vector<const Issuer*> constrainers{};  // those with name constraints

    [[nodiscard]] bool is_as_good_as(const Path& other) const;
  };
  struct Ends {
    std::vector<Path> paths;  // none is as good as a later one
    bool crowded = false;     // some were left out
  };

  [[nodiscard]] Path extend(Path path, const Issuer& issuer, const Links& links) const;
  [[nodiscard]] static WorstFault step_down(const Path& path, const x509::Certificate& certificate,
                                            bool ends_path);
  [[nodiscard]] WorstFault best_above(const x509::Certificate& certificate,
                                      const Links& links) const;
  [[nodiscard]] WorstFault own_faults(const x509::Certificate& certificate) const;

  x509::Time now_;
  std::vector<Ends> ends_;  // by IssuerKey::id
};

}  // namespace latcrypt::workflows::certs
