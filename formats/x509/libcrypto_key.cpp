#include "formats/x509/libcrypto_key.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>

namespace latcrypt::formats::x509 {
namespace {

bool set_pss(EVP_PKEY_CTX* context, const SignatureAlgorithm& algorithm) {
  return EVP_PKEY_CTX_set_rsa_padding(context, RSA_PKCS1_PSS_PADDING) > 0 &&
         EVP_PKEY_CTX_set_rsa_mgf1_md_name(context, algorithm.mask_digest, nullptr) > 0 &&
         EVP_PKEY_CTX_set_rsa_pss_saltlen(context, algorithm.salt_size) > 0;
}

// Empties libcrypto's queue of errors. It fails in the same way for a wrong signature and for a key
// that it will not compute with, and only the queue tells them apart.
const char* take_refusal(bool all_are_refusals) {
  const char* refusal = nullptr;
  while (const unsigned long error = ERR_get_error()) {
    const int library = ERR_GET_LIB(error);
    const int reason = ERR_GET_REASON(error);
    const bool refused = all_are_refusals || ERR_FATAL_ERROR(error) != 0 ||
                         reason == ERR_R_UNSUPPORTED || library == ERR_LIB_BN ||
                         (library == ERR_LIB_DSA && reason != ERR_R_ASN1_LIB) ||
                         (library == ERR_LIB_RSA &&
                          (reason == RSA_R_BAD_E_VALUE || reason == RSA_R_MODULUS_TOO_LARGE));
    if (refused && refusal == nullptr) {
      refusal = ERR_reason_error_string(error);
      all_are_refusals = true;
    }
  }
  return refusal == nullptr && all_are_refusals ? "no reason given" : refusal;
}

std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> new_context() {
  EVP_MD_CTX* context = EVP_MD_CTX_new();
  if (context == nullptr) {
    throw std::bad_alloc();
  }
  return {context, EVP_MD_CTX_free};
}

// Equal names at different addresses only cost a context of their own.
bool is_set_up_alike(const SignatureAlgorithm& a, const SignatureAlgorithm& b) {
  return a.scheme == b.scheme && a.digest == b.digest && a.mask_digest == b.mask_digest &&
         a.salt_size == b.salt_size;
}

}  // namespace

LibcryptoKey::LibcryptoKey(ByteView spki) : key_(nullptr, EVP_PKEY_free) {
  const std::uint8_t* next = spki.data();
  key_.reset(d2i_PUBKEY(nullptr, &next, static_cast<long>(spki.size())));
  ERR_clear_error();
}

bool LibcryptoKey::is_for_ecdsa() const { return EVP_PKEY_is_a(key_.get(), "EC") == 1; }

int LibcryptoKey::bits() const { return EVP_PKEY_get_bits(key_.get()); }

bool LibcryptoKey::begin(EVP_MD_CTX* context, const SignatureAlgorithm& algorithm) const {
  EVP_PKEY_CTX* operation = nullptr;
  return key_ &&
         EVP_DigestVerifyInit_ex(context, &operation, algorithm.digest, nullptr, nullptr,
                                 key_.get(), nullptr) == 1 &&
         (algorithm.scheme != Scheme::rsa_pss || set_pss(operation, algorithm));
}

Verification LibcryptoKey::verify(const SignatureAlgorithm& algorithm, ByteView message,
                                  ByteView signature) const {
  std::call_once(first_use_, [&] {
    if (auto first = new_context(); begin(first.get(), algorithm)) {
      usual_ = algorithm;
      usual_context_ = std::move(first);
    }
  });
  const auto context = new_context();
  ERR_clear_error();
  const bool ready = usual_context_ && is_set_up_alike(algorithm, usual_)
                         ? EVP_MD_CTX_copy_ex(context.get(), usual_context_.get()) == 1
                         : begin(context.get(), algorithm);
  EVP_MD_CTX_set_flags(context.get(), EVP_MD_CTX_FLAG_FINALISE);  // or it makes a copy to finish
  if (ready && EVP_DigestVerify(context.get(), signature.data(), signature.size(), message.data(),
                                message.size()) == 1) {
    return {true};
  }
  return {false, take_refusal(!ready)};
}

}  // namespace latcrypt::formats::x509
