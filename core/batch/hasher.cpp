#include <sodium.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/batch/access.h"
#include "core/batch/hash_state.h"
#include "core/batch/key_data.h"
#include "core/batch/registry.h"

namespace latcrypt {
namespace detail {

void check_mode(const Algorithm& algorithm, const Mode& mode) {
  if (algorithm.is_composite && mode.prehash != Prehash::none) {
    throw Error(std::string(algorithm.name) + " has its own pre-hash, and takes no other");
  }
  if (!algorithm.has_signing_modes && !algorithm.is_composite &&
      (!mode.context.empty() || mode.prehash != Prehash::none)) {
    throw Error(std::string(algorithm.name) + " takes no context and no pre-hashing");
  }
  if (mode.context.size() > 255) {
    throw Error("found a context of " + std::to_string(mode.context.size()) +
                " bytes, wanted at most 255");
  }
}

Nonce nonce_in(const Scheme& scheme, ByteView signature) {
  const DigestRules& rules = scheme.digest;
  Nonce nonce(rules.nonce_size);
  if (signature.size() >= rules.nonce_offset + rules.nonce_size) {
    std::ranges::copy(signature.subspan(rules.nonce_offset, rules.nonce_size), nonce.begin());
  }
  return nonce;
}

HashState::HashState(const Scheme& of, ByteView binding, const Mode& mode, Nonce chosen)
    : scheme(&of), nonce(std::move(chosen)) {
  check_kind(of.algorithm, "signature");
  check_mode(of.algorithm, mode);
  if (of.digest.join != nullptr) {
    context.assign(mode.context.begin(), mode.context.end());
    prehasher.emplace(of.digest.own_hash);
    return;
  }
  of.digest.start(sponge, binding, mode, nonce);
  if (mode.prehash != Prehash::none) {
    prehasher.emplace(mode.prehash);
  }
}

void HashState::update(std::span<HashState* const> states, std::span<const ByteView> pieces) {
  std::vector<Sponge*> sponges;
  std::vector<ByteView> direct;
  sponges.reserve(states.size());
  direct.reserve(states.size());
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i]->prehasher) {
      states[i]->prehasher->update(pieces[i]);
    } else {
      sponges.push_back(&states[i]->sponge);
      direct.push_back(pieces[i]);
    }
  }
  Sponge::absorb(sponges, direct);
}

void HashState::finish(std::span<HashState* const> states, std::span<std::uint8_t> digests) {
  const Scheme& scheme = *states[0]->scheme;
  const std::size_t size = scheme.algorithm.digest_size;
  if (digests.size() != states.size() * size) {
    throw Error("found room for " + std::to_string(digests.size()) + " bytes of digest, wanted " +
                std::to_string(states.size() * size));
  }
  if (scheme.digest.join != nullptr) {
    for (std::size_t i = 0; i < states.size(); ++i) {
      const std::vector<std::uint8_t> named = states[i]->prehasher->finish();
      scheme.digest.join(states[i]->context, ByteView(named).subspan(Prehasher::oid_size),
                         digests.subspan(i * size, size));
    }
    return;
  }
  std::vector<Sponge*> sponges;
  sponges.reserve(states.size());
  for (HashState* state : states) {
    if (state->prehasher) {
      state->sponge.absorb(state->prehasher->finish());
    }
    sponges.push_back(&state->sponge);
  }
  if (scheme.digest.squeezes) {
    Sponge::start_output(sponges);
  }
  for (std::size_t i = 0; i < states.size(); ++i) {
    scheme.digest.finish(*sponges[i], states[i]->nonce, digests.subspan(i * size, size));
  }
}

}  // namespace detail

namespace {

detail::HashState& unfinished(const std::unique_ptr<detail::HashState>& state) {
  if (!state) {
    throw Error("the hasher has finished");
  }
  return *state;
}

std::unique_ptr<detail::HashState> start(const PublicKey& key, const Mode& mode,
                                         std::optional<ByteView> signature) {
  const detail::KeyData& data = detail::Access::data(key);
  detail::Nonce nonce = detail::nonce_in(data.scheme(), signature.value_or(ByteView{}));
  if (!signature && !nonce.empty()) {
    randombytes_buf(nonce.data(), nonce.size());
  }
  return std::make_unique<detail::HashState>(data.scheme(), data.binding(), mode, std::move(nonce));
}

}  // namespace

Hasher::Hasher(const SecretKey& signer, const Mode& mode)
    : state_(start(signer.public_key(), mode, std::nullopt)) {}

Hasher::Hasher(const PublicKey& verifier, ByteView signature, const Mode& mode)
    : state_(start(verifier, mode, signature)) {}

Hasher::Hasher(Hasher&& other) noexcept = default;
Hasher& Hasher::operator=(Hasher&& other) noexcept = default;
Hasher::~Hasher() = default;

void Hasher::update(ByteView bytes) {
  detail::HashState* state = &unfinished(state_);
  detail::HashState::update({&state, 1}, {&bytes, 1});
}

void Hasher::update(std::span<Hasher* const> hashers, std::span<const ByteView> pieces) {
  if (hashers.size() != pieces.size()) {
    throw Error("every hasher needs one piece");
  }
  std::vector<detail::HashState*> states;
  states.reserve(hashers.size());
  for (const Hasher* hasher : hashers) {
    states.push_back(&unfinished(hasher->state_));
  }
  detail::HashState::update(states, pieces);
}

void Hasher::finish(std::span<std::uint8_t> digest) {
  detail::HashState* state = &unfinished(state_);
  detail::HashState::finish({&state, 1}, digest);
  state_.reset();
}

}  // namespace latcrypt
