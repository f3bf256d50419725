// ML-DSA's rows of the registry, its portable back end, and the start of a streamed message.
#include "core/schemes/mldsa/family.h"

#include <array>

#include "core/primitives/sponge.h"
#include "core/schemes/host_exec.h"
#include "core/schemes/mldsa/run.h"
#include "core/schemes/scheme.h"

namespace latcrypt::mldsa {
namespace {

std::vector<std::uint8_t> bind_key(ByteView public_key) {
  std::vector<std::uint8_t> tr(hash_size);
  Sponge sponge = Sponge::shake(256);
  sponge.absorb(public_key);
  sponge.squeeze(tr);
  return tr;
}

// FIPS 204, Algorithms 2 and 4.
void start_digest(Sponge& sponge, ByteView tr, const Mode& mode, ByteView /*nonce*/) {
  sponge.absorb(tr);
  sponge.absorb(std::array{static_cast<std::uint8_t>(mode.prehash != Prehash::none),
                           static_cast<std::uint8_t>(mode.context.size())});
  sponge.absorb(mode.context);
}

void finish_digest(Sponge& sponge, ByteView /*nonce*/, std::span<std::uint8_t> mu) {
  sponge.squeeze(mu);
}

template <class P>
constexpr Scheme describe(std::string_view name, Costs costs) {
  return {
      .algorithm = {.name = name,
                    .kind = "signature",
                    .status = "standard",
                    .seed_size = seed_size,
                    .public_key_size = P::public_key_size,
                    .secret_key_size = seed_size,
                    .expanded_key_size = P::expanded_key_size,
                    .signature_size = P::signature_size,
                    .digest_size = hash_size,
                    .has_signing_modes = true,
                    .ciphertext_size = 0,
                    .shared_secret_size = 0},
      .family = "mldsa",
      .set = P::k,
      .ring = {ring::negacyclic(n), q},
      .prepared_secret_size = sizeof(PreparedSecret<P>),
      .prepared_public_size = sizeof(PreparedPublic<P>),
      .costs = costs,
      .draws = {{seed_size}, {seed_size}},
      .has_standard_seed = true,
      .scratch_size = signature_scratch<Operations<P>>,
      .portable = run_with<HostExec, run<HostExec>>,
      .digest = {
          .bind_key = bind_key, .start = start_digest, .finish = finish_digest, .squeezes = true}};
}

constexpr std::array rows{describe<MlDsa44>("ml-dsa-44", {15, 15, 25, 4}),
                          describe<MlDsa65>("ml-dsa-65", {25, 25, 40, 5}),
                          describe<MlDsa87>("ml-dsa-87", {40, 40, 45, 8})};

}  // namespace

std::span<const Scheme> schemes() { return rows; }

}  // namespace latcrypt::mldsa
