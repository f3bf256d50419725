#include "formats/encoding/named_hash.h"

#include <openssl/evp.h>

namespace latcrypt::formats {
namespace {

void require_hashed(bool done) {
  if (!done) {
    throw Error("libcrypto cannot compute a hash");
  }
}

std::size_t xof_size_of(std::string_view name) {
  return name == "SHAKE128" ? 32 : name == "SHAKE256" ? 64 : 0;
}

}  // namespace

NamedHash::NamedHash(const char* name)
    : method_(EVP_MD_fetch(nullptr, name, nullptr), EVP_MD_free),
      context_(EVP_MD_CTX_new(), EVP_MD_CTX_free),
      xof_size_(xof_size_of(name)) {
  require_hashed(method_ && context_);
}

NamedHash& NamedHash::start() {
  require_hashed(EVP_DigestInit_ex2(context_.get(), method_.get(), nullptr) == 1);
  return *this;
}

NamedHash& NamedHash::update(ByteView bytes) {
  require_hashed(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
  return *this;
}

ByteView NamedHash::finish() {
  unsigned size = 0;
  require_hashed((xof_size_ != 0 ? EVP_DigestFinalXOF(context_.get(), digest_.data(), xof_size_)
                                 : EVP_DigestFinal_ex(context_.get(), digest_.data(), &size)) == 1);
  return {digest_.data(), xof_size_ + size};
}

}  // namespace latcrypt::formats
