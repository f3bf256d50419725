// A set of paths in 16 bytes a slot, however long they are.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace latcrypt::workflows {

// A 128-bit hash under a key drawn for this process, so nobody can prepare a collision.
struct PathDigest {
  PathDigest() = default;
  explicit PathDigest(std::string_view path);

  bool operator==(const PathDigest&) const = default;

  std::array<std::uint64_t, 2> words{};  // both zero only in an empty slot
};

class PathSet {
 public:
  // Makes room for that many.
  void reserve(std::size_t count);
  // False if it was there already.
  bool insert(const PathDigest& path);
  [[nodiscard]] bool contains(const PathDigest& path) const {
    return slots_[slot_of(path)] == path;
  }

 private:
  [[nodiscard]] std::size_t slot_of(const PathDigest& path) const;

  std::vector<PathDigest> slots_ = std::vector<PathDigest>(64);  // a power of two; linear probing
  std::size_t size_ = 0;
};

}  // namespace latcrypt::workflows
