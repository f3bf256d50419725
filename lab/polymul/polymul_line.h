// The lines of `polymul`: objects whose members are arrays of integers. Reading them takes longer
// than multiplying, so they go through JsonScanner straight to residues.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace latcrypt::polymul {

// Residues in [0, q).
struct PolymulLine {
  bool in_product_form = false;
  std::vector<std::int32_t> a;  // or a1
  std::vector<std::int32_t> a2;
  std::vector<std::int32_t> a3;
  std::vector<std::int32_t> b;

  // Takes {"a":[..],"b":[..]}, or a1, a2 and a3 for a, with n integers of any size in each. Throws
  // FormatError.
  void parse(std::string_view text, std::size_t n, std::uint32_t q);
};

// Appends {"c":[..] and leaves the object open.
void open_product(std::span<const std::int32_t> c, std::string& out);

}  // namespace latcrypt::polymul
