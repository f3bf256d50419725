// The symmetric cryptography of age, from libcrypto. Any thread may call these.
#pragma once

#include <array>
#include <initializer_list>
#include <memory>

#include "formats/bytes.h"

struct evp_cipher_ctx_st;

namespace latcrypt::formats::age {

template <std::size_t N>
struct Secret : std::array<std::uint8_t, N> {
  ~Secret() { wipe(this->data(), N); }
};

using FileKey = Secret<16>;
using SymmetricKey = Secret<32>;

// HMAC-SHA-256 of the parts joined. With the salt as its key, it is also HKDF-Extract.
SymmetricKey hmac(ByteView key, std::initializer_list<ByteView> parts);

// HKDF-SHA-256 (RFC 5869), to 32 bytes. A shorter output is a prefix of that.
SymmetricKey hkdf_expand(const SymmetricKey& pseudorandom_key, ByteView info);
SymmetricKey hkdf(ByteView input_key, ByteView salt, std::string_view info);

// ChaCha20-Poly1305 (RFC 8439). An object is for one thread.
class Aead {
 public:
  static constexpr std::size_t tag_size = 16;
  using Nonce = std::array<std::uint8_t, 12>;

  explicit Aead(const SymmetricKey& key);

  // Writes plaintext.size() + tag_size bytes.
  void seal(const Nonce& nonce, ByteView plaintext, std::uint8_t* out);
  // Writes sealed.size() - tag_size bytes, which are zero unless they are authentic.
  [[nodiscard]] bool open(const Nonce& nonce, ByteView sealed, std::uint8_t* out,
                          ByteView associated = {});

 private:
  void update(ByteView bytes, std::uint8_t* out);

  std::unique_ptr<evp_cipher_ctx_st, void (*)(evp_cipher_ctx_st*)> context_;
};

}  // namespace latcrypt::formats::age
