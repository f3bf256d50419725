// An age file, binary or armored, as a header and a stream of sealed chunks.
#pragma once

#include "formats/age/armor.h"
#include "formats/age/header.h"
#include "formats/age/payload.h"

namespace latcrypt::formats::age {

// Whether a file that begins with `head` is an age file, well formed or not.
bool looks_like_file(ByteView head);

class Reader {
 public:
  // Reads up to the first chunk. `size` is the file's, or 0 if that is unknown.
  Reader(Source source, std::uint64_t size);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] const PayloadNonce& nonce() const { return nonce_; }
  [[nodiscard]] bool is_armored() const { return armor_.has_value(); }
  // Where the first chunk begins in a binary file.
  [[nodiscard]] std::size_t payload_offset() const;
  // A Source of the chunks.
  std::size_t read(std::span<std::uint8_t> out) { return binary().read(out); }

  // A small file is read whole at once, and can then be closed.
  [[nodiscard]] bool needs_source() const { return !file_.source_ended(); }
  // Roughly, the bytes that it holds.
  [[nodiscard]] std::size_t memory() const;

 private:
  Buffer& binary() { return decoded_ ? *decoded_ : file_; }

  Buffer file_;
  std::optional<ArmorReader> armor_;
  std::optional<Buffer> decoded_;
  Header header_;
  PayloadNonce nonce_{};
};

}  // namespace latcrypt::formats::age
