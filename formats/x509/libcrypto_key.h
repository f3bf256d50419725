// A classical public key in libcrypto, whose word on a signature is final.
#pragma once

#include <memory>
#include <mutex>

#include "formats/x509/algorithms.h"

struct evp_pkey_st;
struct evp_md_ctx_st;

namespace latcrypt::formats::x509 {

class LibcryptoKey {
 public:
  explicit LibcryptoKey(ByteView spki);

  [[nodiscard]] bool is_readable() const { return key_ != nullptr; }
  // The rest are for a readable one.
  [[nodiscard]] bool is_for_ecdsa() const;
  [[nodiscard]] int bits() const;
  // Any thread.
  [[nodiscard]] Verification verify(const SignatureAlgorithm& algorithm, ByteView message,
                                    ByteView signature) const;

 private:
  bool begin(evp_md_ctx_st* context, const SignatureAlgorithm& algorithm) const;

  std::unique_ptr<evp_pkey_st, void (*)(evp_pkey_st*)> key_;
  // Setting up a context looks algorithms up under libcrypto's locks, and copying one does not. So
  // the first is kept, since a key seldom signs in more than one way.
  mutable std::once_flag first_use_;
  mutable SignatureAlgorithm usual_;
  mutable std::shared_ptr<evp_md_ctx_st> usual_context_;
};

}  // namespace latcrypt::formats::x509
