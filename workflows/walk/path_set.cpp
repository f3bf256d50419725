#include "workflows/walk/path_set.h"

#include <sodium.h>

#include <bit>
#include <utility>

#include "formats/bytes.h"

namespace latcrypt::workflows {

PathDigest::PathDigest(std::string_view path) {
  static const auto key = [] {
    std::array<std::uint8_t, crypto_shorthash_siphashx24_KEYBYTES> bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    return bytes;
  }();
  crypto_shorthash_siphashx24(reinterpret_cast<std::uint8_t*>(words.data()),
                              formats::bytes_of(path).data(), path.size(), key.data());
  words[1] |= 1;
}

std::size_t PathSet::slot_of(const PathDigest& path) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = path.words[0] & mask;
  while (slots_[slot] != path && slots_[slot] != PathDigest()) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

bool PathSet::insert(const PathDigest& path) {
  if (std::exchange(slots_[slot_of(path)], path) == path) {
    return false;
  }
  reserve(++size_);
  return true;
}

void PathSet::reserve(std::size_t count) {
  if (4 * count <= 3 * slots_.size()) {
    return;
  }
  for (const PathDigest& old :
       std::exchange(slots_, std::vector<PathDigest>(std::bit_ceil(count + count / 3 + 1)))) {
    if (old != PathDigest()) {
      slots_[slot_of(old)] = old;
    }
  }
}

}  // namespace latcrypt::workflows
