// A KEM's row of the registry.
#pragma once

#include <string_view>

#include "core/schemes/kem.h"
#include "core/schemes/scheme.h"

namespace latcrypt {

struct KemFamily {
  std::string_view name;
  bool is_standard;  // then its secret key is stored as its seed
  HostRunner portable;
};

template <class S>
constexpr Scheme describe_kem(const KemFamily& family, std::string_view name, SchemeRing ring,
                              Costs costs, Draws draws) {
  const std::size_t seed_size =
      family.is_standard ? Draws::total(draws.generating) : batch_seed_size;
  return {.algorithm = {.name = name,
                        .kind = "kem",
                        .status = family.is_standard ? "standard" : "candidate",
                        .seed_size = seed_size,
                        .public_key_size = S::public_key_size,
                        .secret_key_size = family.is_standard ? seed_size : S::secret_key_size,
                        .expanded_key_size = S::secret_key_size,
                        .signature_size = 0,
                        .digest_size = 0,
                        .has_signing_modes = false,
                        .ciphertext_size = S::ciphertext_size,
                        .shared_secret_size = shared_secret_size},
          .family = family.name,
          .set = S::set,
          .ring = ring,
          .prepared_secret_size = sizeof(typename S::Secret),
          .prepared_public_size = sizeof(typename S::Public),
          .costs = costs,
          .draws = draws,
          .has_standard_seed = family.is_standard,
          .scratch_size = kem_scratch<S>,
          .portable = family.portable};
}

}  // namespace latcrypt
