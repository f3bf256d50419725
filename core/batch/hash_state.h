// A message on its way to the digest that a task takes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/primitives/prehash.h"
#include "core/primitives/sponge.h"
#include "core/schemes/scheme.h"

namespace latcrypt::detail {

// Throws Error if the scheme cannot take this mode.
void check_mode(const Algorithm& algorithm, const Mode& mode);

using Nonce = std::vector<std::uint8_t>;

// Zeros, if the signature is too short to have one.
Nonce nonce_in(const Scheme& scheme, ByteView signature);

struct HashState {
  HashState(const Scheme& of, ByteView binding, const Mode& mode, Nonce chosen);

  static void update(std::span<HashState* const> states, std::span<const ByteView> pieces);
  // The states are of one scheme, and there is at least one.
  static void finish(std::span<HashState* const> states, std::span<std::uint8_t> digests);

  Sponge sponge = Sponge::shake(256);
  std::optional<Prehasher> prehasher;
  const Scheme* scheme;
  Nonce nonce;
  std::vector<std::uint8_t> context;  // of a composite, which needs it last
};

}  // namespace latcrypt::detail
