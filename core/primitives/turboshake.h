// TurboSHAKE256 (RFC 9861, section 2): SHAKE256's sponge over the last 12 rounds of Keccak-f.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "latcrypt/file_hash.h"

namespace latcrypt::turboshake {

constexpr std::size_t block_size = 136;

struct Message {
  ByteView bytes;
  bool then_zero;  // one more byte follows them, which is 0
  std::uint8_t domain;
  FileDigest* digest;
};

// Of any lengths, as many at once as the target has lanes.
void hash(std::span<const Message> messages, CpuTarget target);

// For one long message: its whole blocks, and then the rest.
void absorb(std::uint64_t* state, ByteView blocks, CpuTarget target);
FileDigest finish(std::uint64_t* state, ByteView rest, std::uint8_t domain, CpuTarget target);

}  // namespace latcrypt::turboshake
