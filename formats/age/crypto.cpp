#include "formats/age/crypto.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>

#include <stdexcept>

namespace latcrypt::formats::age {
namespace {

// Not an Error, which callers would take for a fault of the file.
void check(bool done) {
  if (!done) {
    throw std::runtime_error("libcrypto cannot compute HMAC or ChaCha20-Poly1305");
  }
}

// HMAC pads its key with zeros, so this stands for the empty key, which libcrypto takes for none.
constexpr std::array<std::uint8_t, 1> empty_key{};

// Looking an algorithm up takes a lock that all threads share, so each is looked up once.
const EVP_MAC_CTX* hmac_to_copy() {
  static const EVP_MAC_CTX* const prepared = [] {
    EVP_MAC* mac = EVP_MAC_fetch(nullptr, "HMAC", nullptr);
    check(mac != nullptr);
    EVP_MAC_CTX* context = EVP_MAC_CTX_new(mac);
    EVP_MAC_free(mac);
    std::string digest = "SHA256";
    const std::array parameters{
        OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
        OSSL_PARAM_construct_end()};
    check(context != nullptr &&
          EVP_MAC_init(context, empty_key.data(), empty_key.size(), parameters.data()) == 1);
    return context;
  }();
  return prepared;
}

}  // namespace

SymmetricKey hmac(ByteView key, std::initializer_list<ByteView> parts) {
  const std::unique_ptr<EVP_MAC_CTX, void (*)(EVP_MAC_CTX*)> context(
      EVP_MAC_CTX_dup(hmac_to_copy()), EVP_MAC_CTX_free);
  key = key.empty() ? empty_key : key;
  check(context && EVP_MAC_init(context.get(), key.data(), key.size(), nullptr) == 1);
  for (const ByteView part : parts) {
    check(EVP_MAC_update(context.get(), part.data(), part.size()) == 1);
  }
  SymmetricKey mac{};
  std::size_t size = 0;
  check(EVP_MAC_final(context.get(), mac.data(), &size, mac.size()) == 1);
  return mac;
}

SymmetricKey hkdf_expand(const SymmetricKey& pseudorandom_key, ByteView info) {
  return hmac(pseudorandom_key, {info, bytes_of("\x01")});
}

SymmetricKey hkdf(ByteView input_key, ByteView salt, std::string_view info) {
  return hkdf_expand(hmac(salt, {input_key}), bytes_of(info));
}

Aead::Aead(const SymmetricKey& key) : context_(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free) {
  static const EVP_CIPHER* const cipher = EVP_CIPHER_fetch(nullptr, "ChaCha20-Poly1305", nullptr);
  check(cipher != nullptr && context_ &&
        EVP_CipherInit_ex2(context_.get(), cipher, key.data(), nullptr, 1, nullptr) == 1);
}

// Without `out`, the bytes are associated data.
void Aead::update(ByteView bytes, std::uint8_t* out) {
  int size = 0;
  check(bytes.empty() || EVP_CipherUpdate(context_.get(), out, &size, bytes.data(),
                                          static_cast<int>(bytes.size())) == 1);
}

void Aead::seal(const Nonce& nonce, ByteView plaintext, std::uint8_t* out) {
  check(EVP_CipherInit_ex2(context_.get(), nullptr, nullptr, nonce.data(), 1, nullptr) == 1);
  update(plaintext, out);
  std::uint8_t* tag = out + plaintext.size();
  int size = 0;
  check(EVP_CipherFinal_ex(context_.get(), tag, &size) == 1 &&
        EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_AEAD_GET_TAG, tag_size, tag) == 1);
}

bool Aead::open(const Nonce& nonce, ByteView sealed, std::uint8_t* out, ByteView associated) {
  if (sealed.size() < tag_size) {
    return false;
  }
  const ByteView ciphertext = sealed.first(sealed.size() - tag_size);
  std::array<std::uint8_t, tag_size> tag{};
  std::ranges::copy(sealed.last(tag_size), tag.begin());
  check(EVP_CipherInit_ex2(context_.get(), nullptr, nullptr, nonce.data(), 0, nullptr) == 1 &&
        EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_AEAD_SET_TAG, tag_size, tag.data()) == 1);
  update(associated, nullptr);
  update(ciphertext, out);
  int size = 0;
  const bool authentic = EVP_CipherFinal_ex(context_.get(), tag.data(), &size) == 1;
  if (!authentic) {
    wipe(out, ciphertext.size());
  }
  return authentic;
}

}  // namespace latcrypt::formats::age
