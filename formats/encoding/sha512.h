// SHA-512 from libcrypto.
#pragma once

#include <array>
#include <memory>

#include "formats/bytes.h"

struct evp_md_ctx_st;

namespace latcrypt::formats {

class Sha512 {
 public:
  using Digest = std::array<std::uint8_t, 64>;

  Sha512();

  void update(ByteView bytes);
  // Also begins the next message.
  Digest finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

}  // namespace latcrypt::formats
