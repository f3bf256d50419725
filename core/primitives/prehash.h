// The hash functions that HashML-DSA applies to a message first (FIPS 204, Algorithm 4).
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/primitives/sponge.h"
#include "latcrypt/latcrypt.h"

struct evp_md_ctx_st;

namespace latcrypt {

class Prehasher {
 public:
  static constexpr std::size_t oid_size = 11;

  // `function` is not Prehash::none.
  explicit Prehasher(Prehash function);

  void update(ByteView bytes);
  // The function's DER object identifier, then the digest.
  std::vector<std::uint8_t> finish();

 private:
  struct FreeContext {
    void operator()(evp_md_ctx_st* context) const;
  };

  Prehash function_;
  std::unique_ptr<evp_md_ctx_st, FreeContext> sha2_;
  std::optional<Sponge> keccak_;
};

}  // namespace latcrypt
