// Names for secrets that are safe to compare and to index memory with.
#pragma once

#include <array>
#include <cstdint>

#include "formats/bytes.h"

namespace latcrypt::workflows {

// 128 bits of SipHash under a key that is random for each process and never leaves it. So a tag
// says nothing about its input, and nobody can choose two inputs that share one.
struct Tag {
  // Equal bytes under different values of `domain` get different tags.
  static Tag of(ByteView bytes, std::uint64_t domain);

  bool operator==(const Tag&) const = default;

  struct Hash {
    std::size_t operator()(const Tag& tag) const noexcept { return tag.words[0]; }
  };

  std::array<std::uint64_t, 2> words{};
};

}  // namespace latcrypt::workflows
