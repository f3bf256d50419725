#include "formats/encoding/sha512.h"

#include <openssl/evp.h>

namespace latcrypt::formats {
namespace {

void check(bool done) {
  if (!done) {
    throw Error("libcrypto cannot compute SHA-512");
  }
}

}  // namespace

Sha512::Sha512() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  check(context_ && EVP_DigestInit_ex2(context_.get(), EVP_sha512(), nullptr) == 1);
}

void Sha512::update(ByteView bytes) {
  check(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
}

Sha512::Digest Sha512::finish() {
  Digest digest;
  check(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1);
  // Naming no algorithm keeps the one already fetched, and avoids a lock shared by all threads.
  check(EVP_DigestInit_ex2(context_.get(), nullptr, nullptr) == 1);
  return digest;
}

}  // namespace latcrypt::formats
