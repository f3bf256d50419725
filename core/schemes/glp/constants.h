// What all keys of a GLP set share. The host computes it on first use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/ring/wide_tables.h"

namespace latcrypt::glp {

struct Constants {
  ring::WideTables tables;
  std::vector<std::int32_t> a;  // transformed

  // What they take of a GPU's scratch memory.
  static constexpr std::size_t scratch_size(int n) {
    return ring::WideTables::scratch_size(n) + static_cast<std::size_t>(n) * sizeof(std::int32_t);
  }
};

const Constants& constants_of(int row);

}  // namespace latcrypt::glp
