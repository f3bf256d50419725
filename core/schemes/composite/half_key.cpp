#include "core/schemes/composite/half_key.h"

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/rsa.h>
#include <sodium.h>

#include <algorithm>
#include <array>

namespace latcrypt::composite {
namespace {

using Kind = ClassicalHalf::Kind;

bool is_rsa(const ClassicalHalf& half) { return half.group == nullptr; }

// Of a DER element with so many bytes of contents.
std::size_t wrapped(std::size_t size) { return size + (size < 0x80 ? 2 : size < 0x100 ? 3 : 4); }

SecretBytes encoded_by(int (*encode)(const EVP_PKEY*, std::uint8_t**), const EVP_PKEY* key) {
  SecretBytes bytes(static_cast<std::size_t>(std::max(encode(key, nullptr), 0)));
  std::uint8_t* next = bytes.data();
  bytes.resize(bytes.empty() || encode(key, &next) <= 0 ? 0 : bytes.size());
  return bytes;
}

SecretBytes raw_by(int (*get)(const EVP_PKEY*, std::uint8_t*, std::size_t*), const EVP_PKEY* key,
                   std::size_t size) {
  SecretBytes bytes(size);
  bytes.resize(get(key, bytes.data(), &size) == 1 ? size : 0);
  return bytes;
}

EVP_PKEY* point_key(const ClassicalHalf& half, ByteView point) {
  std::array parameters{
      OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, const_cast<char*>(half.group),
                                       0),
      OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY,
                                        const_cast<std::uint8_t*>(point.data()), point.size()),
      OSSL_PARAM_construct_end()};
  const std::shared_ptr<EVP_PKEY_CTX> context(EVP_PKEY_CTX_new_from_name(nullptr, "EC", nullptr),
                                              EVP_PKEY_CTX_free);
  EVP_PKEY* key = nullptr;
  if (context && EVP_PKEY_fromdata_init(context.get()) == 1) {
    EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_PUBLIC_KEY, parameters.data());
  }
  return key;
}

// With the exponent 1, anybody could sign.
bool is_sound_rsa(const EVP_PKEY* key, std::size_t size) {
  std::size_t exponent = 0;
  return EVP_PKEY_is_a(key, "RSA") == 1 && EVP_PKEY_get_bits(key) == static_cast<int>(8 * size) &&
         EVP_PKEY_get_size_t_param(key, OSSL_PKEY_PARAM_RSA_E, &exponent) == 1 &&
         exponent % 2 == 1 && exponent > 1;
}

bool is_on(const EVP_PKEY* key, std::string_view curve) {
  std::array<char, 32> name{};
  return EVP_PKEY_get_group_name(key, name.data(), name.size(), nullptr) == 1 &&
         name.data() == curve;
}

}  // namespace

HalfSizes::HalfSizes(const ClassicalHalf& half)
    : public_key(half.size), secret_key(half.size), signature(2 * half.size) {
  const std::size_t integer = wrapped(half.size + 1);
  const std::size_t version = wrapped(1);
  if (is_rsa(half)) {
    const std::size_t exponent = wrapped(3);
    public_key = wrapped(integer + exponent);
    secret_key = wrapped(version + exponent + 2 * integer + 5 * wrapped(half.size / 2 + 1));
    signature = half.size;
  } else if (half.kind == Kind::ecdsa) {
    constexpr std::size_t longest_oid = 9;
    public_key = 1 + 2 * half.size;
    // Some implementations add the public key.
    secret_key = wrapped(version + wrapped(half.size) + wrapped(wrapped(longest_oid)) +
                         wrapped(wrapped(1 + public_key)));
    signature = wrapped(2 * integer);
  }
}

HalfKey::HalfKey(const ClassicalHalf& half, EVP_PKEY* key)
    : half_(&half), key_(key, EVP_PKEY_free) {
  if (key == nullptr || (is_rsa(half) && !is_sound_rsa(key, half.size)) ||
      (half.kind == Kind::ecdsa &&
       (!is_on(key, half.group) ||
        EVP_PKEY_set_int_param(key, OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC, 0) != 1 ||
        EVP_PKEY_set_utf8_string_param(key, OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,
                                       "uncompressed") != 1))) {
    key_.reset();
  }
  ERR_clear_error();
}

HalfKey HalfKey::generate(const ClassicalHalf& half) {
  return {half, is_rsa(half) ? EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", 8 * half.size)
                : half.kind == Kind::ecdsa ? EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", half.group)
                                           : EVP_PKEY_Q_keygen(nullptr, nullptr, half.group)};
}

// Only the one encoding passes, so that a key has one fingerprint.
HalfKey HalfKey::from_public(const ClassicalHalf& half, ByteView encoded) {
  const std::uint8_t* next = encoded.data();
  const HalfKey key(
      half,
      is_rsa(half) ? d2i_PublicKey(EVP_PKEY_RSA, nullptr, &next, static_cast<long>(encoded.size()))
      : half.kind == Kind::ecdsa
          ? point_key(half, encoded)
          : EVP_PKEY_new_raw_public_key_ex(nullptr, half.group, nullptr, next, encoded.size()));
  const bool whole = is_rsa(half) || encoded.size() == HalfSizes(half).public_key;
  return key && whole && std::ranges::equal(key.public_key(), encoded) ? key
                                                                       : HalfKey(half, nullptr);
}

HalfKey HalfKey::from_secret(const ClassicalHalf& half, ByteView encoded) {
  const std::size_t size = half.secret_key_size(encoded);
  const std::uint8_t* next = encoded.data();
  if (sodium_is_zero(next + size, encoded.size() - size) != 1) {
    return {half, nullptr};
  }
  return {half, half.kind == Kind::eddsa
                    ? EVP_PKEY_new_raw_private_key_ex(nullptr, half.group, nullptr, next, size)
                    : d2i_PrivateKey(is_rsa(half) ? EVP_PKEY_RSA : EVP_PKEY_EC, nullptr, &next,
                                     static_cast<long>(size))};
}

SecretBytes HalfKey::public_key() const {
  return half_->kind == Kind::eddsa ? raw_by(EVP_PKEY_get_raw_public_key, key_.get(), half_->size)
                                    : encoded_by(i2d_PublicKey, key_.get());
}

SecretBytes HalfKey::secret_key() const {
  return half_->kind == Kind::eddsa ? raw_by(EVP_PKEY_get_raw_private_key, key_.get(), half_->size)
                                    : encoded_by(i2d_PrivateKey, key_.get());
}

std::shared_ptr<EVP_MD_CTX> HalfKey::begin(bool signing) const {
  const std::shared_ptr<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_PKEY_CTX* operation = nullptr;
  const bool ready =
      context &&
      (signing ? EVP_DigestSignInit_ex : EVP_DigestVerifyInit_ex)(
          context.get(), &operation, half_->digest, nullptr, nullptr, key_.get(), nullptr) == 1 &&
      (half_->kind != Kind::rsa_pss ||
       (EVP_PKEY_CTX_set_rsa_padding(operation, RSA_PKCS1_PSS_PADDING) > 0 &&
        EVP_PKEY_CTX_set_rsa_pss_saltlen(operation, half_->salt_size) > 0));
  if (!ready) {
    throw Error("libcrypto cannot run " + std::string(half_->name));
  }
  return context;
}

std::vector<std::uint8_t> HalfKey::sign(ByteView message) const {
  std::size_t size = HalfSizes(*half_).signature;
  std::vector<std::uint8_t> signature(size);
  const bool done = EVP_DigestSign(begin(true).get(), signature.data(), &size, message.data(),
                                   message.size()) == 1;
  ERR_clear_error();
  signature.resize(done ? size : 0);
  return signature;
}

// libcrypto takes a PSS signature that has lost its leading zeros, and RFC 8017 does not.
bool HalfKey::verify(ByteView message, ByteView signature) const {
  const bool good = (!is_rsa(*half_) || signature.size() == half_->size) &&
                    EVP_DigestVerify(begin(false).get(), signature.data(), signature.size(),
                                     message.data(), message.size()) == 1;
  ERR_clear_error();
  return good;
}

}  // namespace latcrypt::composite
