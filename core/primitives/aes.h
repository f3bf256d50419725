// The key stream of AES-256 in counter mode, from a counter of 0, as little-endian words.
#pragma once

#include <concepts>
#include <cstdint>

#include "core/primitives/team.h"

namespace latcrypt {

// By libcrypto. Throws Error.
void aes256_stream(std::int32_t* words, int count, const std::uint8_t* key);

// The first `count` words, and then zeros. The key is aligned, and may be secret.
template <std::derived_from<Solo> Team, int N>
void expand_with_aes(Solo /*team*/, Share<Team, N>& words, int count, const std::uint8_t* key) {
  words = {};
  aes256_stream(words.slots, count, key);
}

}  // namespace latcrypt
