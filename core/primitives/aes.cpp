#include "core/primitives/aes.h"

#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <memory>

#include "latcrypt/latcrypt.h"

namespace latcrypt {

void aes256_stream(std::int32_t* words, int count, const std::uint8_t* key) {
  static const EVP_CIPHER* const cipher = EVP_CIPHER_fetch(nullptr, "AES-256-CTR", nullptr);
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> context(
      EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  constexpr std::array<std::uint8_t, 16> counter{};
  std::fill_n(words, count, 0);
  auto* bytes = reinterpret_cast<std::uint8_t*>(words);
  int size = 4 * count;
  if (cipher == nullptr || !context ||
      EVP_EncryptInit_ex(context.get(), cipher, nullptr, key, counter.data()) != 1 ||
      EVP_EncryptUpdate(context.get(), bytes, &size, bytes, size) != 1) {
    throw Error("libcrypto could not compute AES");
  }
}

}  // namespace latcrypt
