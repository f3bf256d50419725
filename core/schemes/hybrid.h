// What the hybrids share.
#pragma once

#include "core/schemes/task.h"
#include "latcrypt/secret.h"

namespace latcrypt {

// Rows that the lattice half of a hybrid reads or writes.
class HalfRows {
 public:
  HalfRows(std::size_t rows, std::size_t width) : bytes_(rows * width), width_(width) {}

  std::uint8_t* row(std::size_t i) { return bytes_.data() + i * width_; }
  Column column() { return {bytes_.data(), nullptr, width_, width_}; }
  Output output() { return {bytes_.data(), width_}; }

 private:
  SecretBytes bytes_;
  std::size_t width_;
};

// The row of an item's key among those of its task.
inline std::uint32_t key_of(const Task& task, std::uint32_t item) {
  return task.key_count == 1 ? 0 : (task.key_index != nullptr ? task.key_index[item] : item);
}

}  // namespace latcrypt
