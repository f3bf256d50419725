#include "workflows/jobs/tag.h"

#include <sodium.h>

namespace latcrypt::workflows {

Tag Tag::of(ByteView bytes, std::uint64_t domain) {
  static const SecretBytes key = [] {
    SecretBytes random(crypto_shorthash_siphashx24_KEYBYTES);
    randombytes_buf(random.data(), random.size());
    return random;
  }();
  Tag tag;
  static_assert(sizeof(tag.words) == crypto_shorthash_siphashx24_BYTES);
  crypto_shorthash_siphashx24(reinterpret_cast<unsigned char*>(tag.words.data()), bytes.data(),
                              bytes.size(), key.data());
  tag.words[1] ^= domain;
  return tag;
}

}  // namespace latcrypt::workflows
