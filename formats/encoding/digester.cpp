#include "formats/encoding/digester.h"

#include <openssl/evp.h>

#include <algorithm>
#include <utility>

#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats {
namespace {

// In the order of FileHash.
constexpr std::array<std::string_view, 3> hash_names{"kt256", "sha256", "sha512"};

void require_digest(bool done) {
  if (!done) {
    throw Error("libcrypto cannot compute SHA-2");
  }
}

}  // namespace

std::string_view hash_name(FileHash hash) { return hash_names.at(static_cast<std::size_t>(hash)); }

FileHash hash_from_name(std::string_view name) {
  const auto* found = std::ranges::find(hash_names, name);
  if (found == hash_names.end()) {
    throw refusal("the hash " + quote(name), "kt256, sha256 or sha512");
  }
  return static_cast<FileHash>(found - hash_names.begin());
}

Digester::Digester(FileHash hash) : sha2_(nullptr, EVP_MD_CTX_free) {
  if (hash == FileHash::kt256) {
    kt256_.emplace();
    return;
  }
  sha2_.reset(EVP_MD_CTX_new());
  const EVP_MD* function = hash == FileHash::sha256 ? EVP_sha256() : EVP_sha512();
  require_digest(sha2_ && EVP_DigestInit_ex2(sha2_.get(), function, nullptr) == 1);
}

void Digester::update(ByteView bytes) {
  if (kt256_) {
    kt256_->update(bytes);
  } else {
    require_digest(EVP_DigestUpdate(sha2_.get(), bytes.data(), bytes.size()) == 1);
  }
}

FileDigest Digester::finish() {
  if (kt256_) {
    return std::exchange(*kt256_, Kt256()).finish();
  }
  FileDigest digest{};
  require_digest(EVP_DigestFinal_ex(sha2_.get(), digest.data(), nullptr) == 1);
  // Naming no algorithm keeps the one already fetched, and avoids a lock shared by all threads.
  require_digest(EVP_DigestInit_ex2(sha2_.get(), nullptr, nullptr) == 1);
  return digest;
}

}  // namespace latcrypt::formats
