// The registry's row for a set of NTRU-MLS or GLP, with the digest of a streamed message.
#pragma once

#include <string>
#include <vector>

#include "core/primitives/sponge.h"
#include "core/schemes/deterministic.h"
#include "core/schemes/scheme.h"

namespace latcrypt::deterministic {

inline void absorb(Sponge& sponge, const streams::Label& label, ByteView data) {
  sponge.absorb({label.bytes, static_cast<std::size_t>(label.size)});
  sponge.absorb(data);
}

// `Sets[Row]` has a name, a status and its params. Those give the sizes, and flaw_of(public key),
// which is empty for a good one. The caller adds the family's entry point, ring, sizes and costs.
template <const auto& Sets, std::size_t Row>
constexpr Scheme row_of(std::string_view family) {
  const auto bind_key = [](ByteView public_key) {
    if (const std::string_view flaw = Sets[Row].params.flaw_of(public_key.data()); !flaw.empty()) {
      throw Error("the " + std::string(Sets[Row].name) +
                  " public key is malformed: " + std::string(flaw));
    }
    std::vector<std::uint8_t> tr(hash_size);
    Sponge sponge = Sponge::shake(256);
    absorb(sponge, {Sets[Row].name, "pk"}, public_key);
    sponge.squeeze(tr);
    return tr;
  };
  const auto start = [](Sponge& sponge, ByteView tr, const Mode& /*mode*/, ByteView /*nonce*/) {
    absorb(sponge, {Sets[Row].name, "msg"}, tr);
  };
  const auto finish = [](Sponge& sponge, ByteView /*nonce*/, std::span<std::uint8_t> mu) {
    sponge.squeeze(mu);
  };
  Scheme row{};
  row.algorithm = {.name = Sets[Row].name,
                   .kind = "signature",
                   .status = Sets[Row].status,
                   .seed_size = seed_size,
                   .public_key_size = Sets[Row].params.public_key_size(),
                   .secret_key_size = seed_size,
                   .expanded_key_size = seed_size,
                   .signature_size = Sets[Row].params.signature_size(),
                   .digest_size = hash_size,
                   .has_signing_modes = false,
                   .ciphertext_size = 0,
                   .shared_secret_size = 0};
  row.family = family;
  row.set = Row;
  row.draws = {{seed_size}, {}};
  row.has_standard_seed = true;
  row.digest = {bind_key, start, finish};
  return row;
}

}  // namespace latcrypt::deterministic
