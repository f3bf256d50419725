#include "lab/checks/drbg.h"

#include <openssl/evp.h>

#include <algorithm>
#include <memory>
#include <string>

namespace latcrypt::checks {

Drbg::Drbg(ByteView seed) {
  if (seed.size() != seed_size) {
    throw Error("found a seed of " + std::to_string(seed.size()) + " bytes, wanted 48");
  }
  update(seed);
}

Bytes Drbg::blocks(std::size_t count) {
  Bytes out;
  for (std::size_t i = 0; i < count; ++i) {
    for (auto byte = counter_.rbegin(); byte != counter_.rend() && ++*byte == 0;) {
      ++byte;
    }
    out.insert(out.end(), counter_.begin(), counter_.end());
  }
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> aes(EVP_CIPHER_CTX_new(),
                                                                            EVP_CIPHER_CTX_free);
  int size = static_cast<int>(out.size());
  if (!aes ||
      EVP_EncryptInit_ex(aes.get(), EVP_aes_256_ecb(), nullptr, key_.data(), nullptr) != 1 ||
      EVP_EncryptUpdate(aes.get(), out.data(), &size, out.data(), size) != 1) {
    throw Error("libcrypto could not compute AES");
  }
  return out;
}

void Drbg::update(ByteView data) {
  Bytes state = blocks(3);
  for (std::size_t i = 0; i < data.size(); ++i) {
    state[i] ^= data[i];
  }
  std::copy_n(state.begin(), key_.size(), key_.begin());
  std::copy_n(state.data() + key_.size(), counter_.size(), counter_.begin());
}

Bytes Drbg::draw(std::size_t size) {
  Bytes out = blocks((size + counter_.size() - 1) / counter_.size());
  out.resize(size);
  update({});
  return out;
}

}  // namespace latcrypt::checks
