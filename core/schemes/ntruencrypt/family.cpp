// NTRUEncrypt's rows of the registry, and its portable back end.
#include <array>
#include <utility>

#include "core/schemes/host_exec.h"
#include "core/schemes/ntruencrypt/run.h"
#include "core/schemes/scheme.h"

namespace latcrypt::ntruencrypt {
namespace {

template <std::size_t Row>
constexpr Scheme describe() {
  constexpr const Set& set = sets[Row];
  constexpr const Params& p = set.params;
  using S = Operations<capacity_of(p.n)>;
  static_assert(p.hashes() <= most_hashes && p.candidates <= most_candidates);
  static_assert(3 + p.message_size() + 2 * p.salt_size < seed_room);
  static_assert(p.factor_offset(p.f.factors()) <= S::private_room);
  constexpr double product = p.n * p.n / 80000.0;  // microseconds
  constexpr double padding = 8 + p.candidates / 50.0;
  return {.algorithm = {.name = set.name,
                        .kind = "encryption",
                        .status = set.status,
                        .seed_size = seed_size,
                        .public_key_size = p.public_key_size(),
                        .secret_key_size = p.secret_key_size(),
                        .expanded_key_size = p.secret_key_size(),
                        .signature_size = 0,
                        .digest_size = 0,
                        .has_signing_modes = false,
                        .ciphertext_size = p.ciphertext_size(),
                        .shared_secret_size = 0,
                        .message_size = p.message_size()},
          .family = "ntruencrypt",
          .set = Row,
          .ring = {ring::cyclic(p.n), q},
          .prepared_secret_size = sizeof(typename S::Secret),
          .prepared_public_size = sizeof(typename S::Public),
          .costs = {60 + 25 * product, product, 2 * product + padding, product + padding},
          .draws = {{seed_size}, {seed_size}},
          .has_standard_seed = true,
          .scratch_size = S::scratch_size,
          .portable = run_with<HostExec, run<HostExec>>,
          .unpadded = {p.block_size(), p.block_size() + p.hashes() * p.digest_size()}};
}

constexpr auto rows = []<std::size_t... Row>(std::index_sequence<Row...>) {
  return std::array{describe<Row>()...};
}
(std::make_index_sequence<std::size(sets)>());

}  // namespace

std::span<const Scheme> schemes() { return rows; }

}  // namespace latcrypt::ntruencrypt
