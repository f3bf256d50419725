// The payload of an age file: chunks of 64 KiB, each sealed alone, so that many can go at once.
#pragma once

#include <optional>

#include "formats/age/crypto.h"
#include "formats/error.h"

namespace latcrypt::formats::age {

inline constexpr std::size_t chunk_size = 64 << 10;
inline constexpr std::size_t sealed_chunk_size = chunk_size + Aead::tag_size;

using PayloadNonce = std::array<std::uint8_t, 16>;

// A run of chunks, plain or sealed. All are full, unless the run ends the stream. It is empty only
// if the whole stream is.
struct Chunks {
  ByteView bytes;
  std::uint64_t first_index = 0;
  bool ends_stream = false;
};

// Any number of threads may use one.
class PayloadKey {
 public:
  PayloadKey(const FileKey& file_key, const PayloadNonce& nonce);

  struct Output {
    std::size_t size = 0;
    std::optional<FormatError> fault{};  // to report once the `size` bytes are released
  };
  // `out` has room for sealed_chunk_size bytes a chunk.
  Output seal(const Chunks& plain, std::uint8_t* out) const;
  // Stops at the first fault. What it has written by then is authentic.
  Output open(const Chunks& sealed, std::uint8_t* out) const;

 private:
  SymmetricKey key_;
};

// Of a payload with `size` bytes after its nonce. Throws FormatError if none has that size.
std::uint64_t plaintext_size(std::uint64_t size);

}  // namespace latcrypt::formats::age
