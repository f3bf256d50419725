// Finding certificates among binary data, and inside PKCS#7 bundles (RFC 5652, section 5.1).
#pragma once

#include <optional>
#include <vector>

#include "formats/bytes.h"

namespace latcrypt::formats::dump {

// The next four need this many bytes from where an element starts, unless the data ends sooner.
inline constexpr std::size_t start_size = 80;

// By the first fields alone. Random bytes pass about once in 2^45.
bool starts_certificate(ByteView bytes);
bool starts_bundle(ByteView bytes);
inline bool starts_binary(ByteView bytes) {
  return starts_certificate(bytes) || starts_bundle(bytes);
}

// Whether `bytes` are what would follow a whole element: nothing, another, or a PEM block.
bool starts_next(ByteView bytes);

// The first offset in [from, to) at which starts_binary holds, or else `to`.
std::size_t find_binary(ByteView bytes, std::size_t from, std::size_t to);

// The size that the first element's header gives it, which may be more than there is.
std::optional<std::size_t> claimed_size(ByteView bytes);
// The size of the first element, which may have BER's indefinite lengths. Nothing unless all of it
// is there.
std::optional<std::size_t> element_size(ByteView bytes);

// The size of the first certificate when its length is in doubt: it ends no later than `next`,
// where something else begins.
std::size_t doubtful_size(ByteView bytes, std::size_t next);

// Views of the certificates in a bundle. Throws FormatError.
std::vector<ByteView> read_bundle(ByteView bytes);

}  // namespace latcrypt::formats::dump
