#include "formats/age/payload.h"

#include "formats/age/header.h"

namespace latcrypt::formats::age {
namespace {

// The index in 11 bytes, big-endian, and then the flag.
Aead::Nonce nonce_of(std::uint64_t index, bool last) {
  Aead::Nonce nonce{};
  for (std::size_t i = 0; i < sizeof(index); ++i) {
    nonce[10 - i] = static_cast<std::uint8_t>(index >> (8 * i));
  }
  nonce[11] = last ? 1 : 0;
  return nonce;
}

ByteView take(ByteView& bytes, std::size_t most) {
  const ByteView taken = bytes.first(std::min(most, bytes.size()));
  bytes = bytes.subspan(taken.size());
  return taken;
}

FormatError cut_short() { return damaged("payload", "the end of the file", "a last chunk"); }

// Only a file's one chunk may hold nothing.
bool is_too_short(std::uint64_t sealed_size, std::uint64_t index) {
  return sealed_size < Aead::tag_size + (index == 0 ? 0 : 1);
}

}  // namespace

PayloadKey::PayloadKey(const FileKey& file_key, const PayloadNonce& nonce)
    : key_(hkdf(file_key, nonce, "payload")) {}

PayloadKey::Output PayloadKey::seal(const Chunks& plain, std::uint8_t* out) const {
  Aead aead(key_);
  Output output;
  ByteView rest = plain.bytes;
  std::uint64_t index = plain.first_index;
  do {
    const ByteView chunk = take(rest, chunk_size);
    aead.seal(nonce_of(index++, plain.ends_stream && rest.empty()), chunk, out + output.size);
    output.size += chunk.size() + Aead::tag_size;
  } while (!rest.empty());
  return output;
}

PayloadKey::Output PayloadKey::open(const Chunks& sealed, std::uint8_t* out) const {
  Aead aead(key_);
  std::size_t size = 0;
  ByteView rest = sealed.bytes;
  std::uint64_t index = sealed.first_index;
  do {
    const ByteView chunk = take(rest, sealed_chunk_size);
    const bool last = sealed.ends_stream && rest.empty();
    if (is_too_short(chunk.size(), index)) {
      return {size, cut_short()};
    }
    if (!aead.open(nonce_of(index, last), chunk, out + size)) {
      // A full chunk may be authentic, with the file cut or extended right after it.
      if (chunk.size() == sealed_chunk_size &&
          aead.open(nonce_of(index, !last), chunk, out + size)) {
        return {size + chunk_size,
                last ? cut_short() : damaged("payload", "more after the last chunk", "nothing")};
      }
      return {size, damaged("payload", "a wrong tag on chunk " + std::to_string(index),
                            "the bytes that were encrypted")};
    }
    size += chunk.size() - Aead::tag_size;
    ++index;
  } while (!rest.empty());
  return {size};
}

std::uint64_t plaintext_size(std::uint64_t size) {
  const std::uint64_t last = size == 0 ? 0 : (size - 1) / sealed_chunk_size;
  if (is_too_short(size - last * sealed_chunk_size, last)) {
    throw cut_short();
  }
  return size - (last + 1) * Aead::tag_size;
}

}  // namespace latcrypt::formats::age
