// Cutting a dump into pieces that can each be read alone, while looking at little of it.
#pragma once

#include <functional>

#include "formats/dump/layout.h"

namespace latcrypt::formats::dump {

// Up to `size` bytes from `offset`: fewer only at the end. They are good until the next call.
using Window = std::function<std::string_view(std::uint64_t offset, std::size_t size)>;

// The most that is held in memory for want of a place to cut, as in one PKCS#7 bundle.
inline constexpr std::size_t longest_uncut = 256 << 20;

// The end of a piece of about `wanted` bytes from `begin`, which is the start of the data or the
// end of another piece. It may lie past the end of the data. Throws LimitError past longest_uncut.
std::uint64_t end_of_piece(const Layout& layout, const Window& window, std::uint64_t begin,
                           std::size_t wanted);

}  // namespace latcrypt::formats::dump
