// The keys that may speak on revocation for a CA other than their own, and how far.
#pragma once

#include <map>

#include "workflows/certs/issuers.h"

namespace latcrypt::workflows::certs {

enum class Power : std::uint8_t {
  none,
  revokes,  // it is believed against a certificate, and never for one
  vouches,
};

struct Delegation {
  std::string_view spki;
  // For a CRL, the signer's name and key, and its anchor. For a response, null and the CA.
  const IssuerKey* signer;
  const IssuerKey* under;

  // NOLINTNEXTLINE(modernize-use-nullptr): about the 0 that the compiler compares with
  auto operator<=>(const Delegation&) const = default;
};

using Powers = std::map<Delegation, Power>;

// A signer's standing depends on revocation data, which depends on the standing of signers. So
// paths are built again and again, each time under the powers that the last found.
class Signers {
 public:
  static constexpr int most_rounds = 32;

  [[nodiscard]] Power power_of(const Delegation& delegation) const;
  // Says whether anything changed. Signers that revoke each other, and all if there is no end
  // within most_rounds, end as ones that may only revoke.
  bool update(const Powers& found);

 private:
  struct Standing {
    Power power = Power::none;
    bool has_fallen = false;
    bool is_final = false;
  };

  std::map<Delegation, Standing> standings_;
  int rounds_ = 0;
};

}  // namespace latcrypt::workflows::certs
