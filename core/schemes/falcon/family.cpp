// Falcon's rows of the registry, its portable back end, and the digest of a streamed message.
#include <algorithm>
#include <array>

#include "core/primitives/sponge.h"
#include "core/schemes/falcon/run.h"
#include "core/schemes/host_exec.h"
#include "core/schemes/scheme.h"

namespace latcrypt::falcon {
namespace {

void shake(std::span<std::uint8_t> out, ByteView first, ByteView second = {}) {
  Sponge sponge = Sponge::shake(256);
  sponge.absorb(first);
  sponge.absorb(second);
  sponge.squeeze(out);
}

// As HashKeys does.
template <class P>
std::vector<std::uint8_t> bind_key(ByteView public_key) {
  bool good = public_key[0] == P::public_key_header;
  for (int i = 0; i < P::n; ++i) {
    good = good && read_field<h_bits>(public_key.data() + 1, i) < q;
  }
  if (!good) {
    throw Error("the Falcon public key is malformed: its header or a coefficient is out of range");
  }
  std::vector<std::uint8_t> hash(hash_size);
  shake(hash, public_key.subspan(1));
  return hash;
}

// As SignStages::sign does.
void item_nonce(const Task& task, std::uint32_t item, ByteView binding,
                std::span<std::uint8_t> nonce) {
  if (task.random.data != nullptr) {
    std::copy_n(task.random.row(item), nonce_size, nonce.begin());
    return;
  }
  std::array<std::uint8_t, hash_size> fresh{};
  if (task.batch_seed.data != nullptr) {
    HostExec::sponges(
        1, DeriveRandom<hash_size>{task.batch_seed.data, task.first + item, {fresh.data(), 0}});
  }
  shake(nonce, fresh, binding);
}

void start_digest(Sponge& sponge, ByteView /*binding*/, const Mode& /*mode*/, ByteView nonce) {
  sponge.absorb(nonce);
}

void finish_digest(Sponge& sponge, ByteView nonce, std::span<std::uint8_t> digest) {
  std::ranges::copy(nonce, digest.begin());
  std::ranges::copy(sponge.close(), digest.begin() + nonce_size);
}

template <class P>
constexpr Scheme describe(std::string_view name, Costs costs) {
  return {.algorithm = {.name = name,
                        .kind = "signature",
                        .status = "candidate",
                        .seed_size = seed_size,
                        .public_key_size = P::public_key_size,
                        .secret_key_size = P::secret_key_size,
                        .expanded_key_size = P::secret_key_size,
                        .signature_size = P::signature_size,
                        .digest_size = digest_size,
                        .has_signing_modes = false,
                        .ciphertext_size = 0,
                        .shared_secret_size = 0},
          .family = "falcon",
          .set = P::log_n,
          .ring = {ring::negacyclic(P::n), q},
          .prepared_secret_size = sizeof(PreparedSecret<P>),
          .prepared_public_size = sizeof(PreparedPublic<P>),
          .costs = costs,
          .draws = {{seed_size}, {nonce_size, seed_size}},
          .has_standard_seed = false,
          .scratch_size = signature_scratch<Operations<P>>,
          .portable = run_with<HostExec, run<HostExec>>,
          .digest = {bind_key<P>, start_digest, finish_digest, nonce_size, 1, item_nonce}};
}

constexpr std::array rows{describe<Falcon512>("falcon-512", {2000, 80, 120, 5}),
                          describe<Falcon1024>("falcon-1024", {7000, 170, 240, 10})};

}  // namespace

std::span<const Scheme> schemes() { return rows; }

}  // namespace latcrypt::falcon
