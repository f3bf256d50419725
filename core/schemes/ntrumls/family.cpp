// NTRU-MLS's rows of the registry, its portable back end, and the digest of a streamed message.
#include "core/schemes/ntrumls/family.h"

#include <array>

#include "core/primitives/sponge.h"
#include "core/schemes/host_exec.h"
#include "core/schemes/ntrumls/run.h"
#include "core/schemes/signature.h"
#include "core/simd/families.h"

namespace latcrypt::ntrumls {
namespace {

void absorb(Sponge& sponge, const streams::Label& label, ByteView data) {
  sponge.absorb({label.bytes, static_cast<std::size_t>(label.size)});
  sponge.absorb(data);
}

template <int Row>
std::vector<std::uint8_t> bind_key(ByteView public_key) {
  if (streams::has_spare_bits(public_key.data(), sets[Row].params.n, sets[Row].params.log_q)) {
    throw Error("the NTRU-MLS public key is malformed: a spare bit is set");
  }
  std::vector<std::uint8_t> tr(hash_size);
  Sponge sponge = Sponge::shake(256);
  absorb(sponge, sets[Row].label("pk"), public_key);
  sponge.squeeze(tr);
  return tr;
}

template <int Row>
void start_digest(Sponge& sponge, ByteView tr, const Mode& /*mode*/, ByteView /*nonce*/) {
  absorb(sponge, sets[Row].label("msg"), tr);
}

void finish_digest(Sponge& sponge, ByteView /*nonce*/, std::span<std::uint8_t> mu) {
  sponge.squeeze(mu);
}

template <int Row>
constexpr Scheme describe(double mean_attempts) {
  constexpr const Set& set = sets[Row];
  using S = Operations<capacity_of(set)>;
  constexpr double attempt = set.params.n * set.params.n / 7000.0;  // microseconds
  return {.algorithm = {.name = set.name,
                        .kind = "signature",
                        .status = set.status,
                        .seed_size = seed_size,
                        .public_key_size = set.params.public_key_size(),
                        .secret_key_size = seed_size,
                        .expanded_key_size = seed_size,
                        .signature_size = set.params.signature_size(),
                        .digest_size = hash_size,
                        .has_signing_modes = false,
                        .ciphertext_size = 0,
                        .shared_secret_size = 0},
          .family = "ntru-mls",
          .set = Row,
          .prepared_secret_size = sizeof(typename S::Secret),
          .prepared_public_size = sizeof(typename S::Public),
          .costs = {8 * attempt, 8 * attempt, (mean_attempts + 2) * attempt, attempt / 2},
          .draws = {{seed_size}, {}},
          .has_standard_seed = true,
          .scratch_size = signature_scratch<S>,
          .portable = run_with<HostExec, run<HostExec>>,
          .vectorized = simd::ntrumls_for,
          .digest = {bind_key<Row>, start_digest<Row>, finish_digest}};
}

constexpr std::array rows{describe<0>(3),  describe<1>(2),   describe<2>(3),
                          describe<3>(2),  describe<4>(137), describe<5>(26),
                          describe<6>(73), describe<7>(38),  describe<8>(104)};

}  // namespace

std::span<const Scheme> schemes() { return rows; }

}  // namespace latcrypt::ntrumls
