#include "formats/encoding/sha256.h"

#include <openssl/evp.h>

#include <memory>

namespace latcrypt::formats {

Sha256Digest sha256(ByteView bytes) {
  // One context a thread, which keeps its algorithm and so avoids a lock that all threads share.
  thread_local const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(),
                                                                                EVP_MD_CTX_free);
  Sha256Digest digest;
  if (!context ||
      EVP_DigestInit_ex2(context.get(),
                         EVP_MD_CTX_get0_md(context.get()) == nullptr ? EVP_sha256() : nullptr,
                         nullptr) != 1 ||
      EVP_DigestUpdate(context.get(), bytes.data(), bytes.size()) != 1 ||
      EVP_DigestFinal_ex(context.get(), digest.data(), nullptr) != 1) {
    throw Error("libcrypto cannot compute SHA-256");
  }
  return digest;
}

}  // namespace latcrypt::formats
