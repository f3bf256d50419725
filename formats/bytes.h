// Views between bytes and text.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "latcrypt/latcrypt.h"
#include "latcrypt/secret.h"

namespace latcrypt::formats {

using Bytes = std::vector<std::uint8_t>;

inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <class Container>
void append(Container& out, ByteView bytes) {
  out.insert(out.end(), bytes.begin(), bytes.end());
}

template <class Container>
Container copy_of(ByteView bytes) {
  return Container(bytes.begin(), bytes.end());
}

inline bool equal_vartime(ByteView a, ByteView b) { return std::ranges::equal(a, b); }

}  // namespace latcrypt::formats
