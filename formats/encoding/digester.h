// A stream through any of the hashes of a manifest. SHA-2 is libcrypto's.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "latcrypt/file_hash.h"

struct evp_md_ctx_st;

namespace latcrypt::formats {

std::string_view hash_name(FileHash hash);
// Throws FormatError for a name that we do not know.
FileHash hash_from_name(std::string_view name);

class Digester {
 public:
  explicit Digester(FileHash hash);

  void update(ByteView bytes);
  // Also begins the next message.
  FileDigest finish();

 private:
  std::optional<Kt256> kt256_;
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> sha2_;
};

}  // namespace latcrypt::formats
