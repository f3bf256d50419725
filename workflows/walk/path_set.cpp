#include "workflows/walk/path_set.h"

#include <sodium.h>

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
  if (4 * ++size_ > 3 * slots_.size()) {
    for (const PathDigest& old :
         std::exchange(slots_, std::vector<PathDigest>(2 * slots_.size()))) {
      if (old != PathDigest()) {
        slots_[slot_of(old)] = old;
      }
    }
  }
  return true;
}

}  // namespace latcrypt::workflows
