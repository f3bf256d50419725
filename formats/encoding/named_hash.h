// Any hash of libcrypto's, for public data.
#pragma once

#include <array>
#include <memory>

#include "formats/bytes.h"

struct evp_md_st;
struct evp_md_ctx_st;

namespace latcrypt::formats {

// Throws Error if libcrypto fails.
class NamedHash {
 public:
  // SHAKE128 gives 32 bytes, and SHAKE256 64.
  explicit NamedHash(const char* name);

  NamedHash& start();
  NamedHash& update(ByteView bytes);
  // Good until the next finish.
  ByteView finish();

 private:
  std::unique_ptr<evp_md_st, void (*)(evp_md_st*)> method_;
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
  std::size_t xof_size_;
  std::array<std::uint8_t, 64> digest_{};
};

}  // namespace latcrypt::formats
