// A stream of bytes, from a file or anything else.
#pragma once

#include <functional>

#include "workflows/io/file.h"

namespace latcrypt::workflows {

// Fills some of the buffer; 0 bytes only at the end.
using ByteSource = std::function<std::size_t(std::span<std::uint8_t>)>;

// The rest of `file`, which must outlive the result.
ByteSource bytes_from(File& file);
// The same after `head`, which has been read from it already, and must outlive the result too.
ByteSource bytes_from(std::span<const std::uint8_t> head, File& file);
// Such a stream as UTF-8 without a byte-order mark, whether it was saved so or as UTF-16.
ByteSource text_from(ByteSource bytes, bool guess_utf16 = true);

// As much as fits.
inline std::size_t copy_some(std::string_view from, std::span<std::uint8_t> to) {
  return from.copy(reinterpret_cast<char*>(to.data()), to.size());
}

}  // namespace latcrypt::workflows
