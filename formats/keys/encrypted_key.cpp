#include "formats/keys/encrypted_key.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/objects.h>
#include <openssl/x509.h>
#include <sodium.h>

#include <array>
#include <bit>
#include <memory>
#include <optional>

#include "formats/error.h"
#include "formats/keys/spellings.h"

namespace latcrypt::formats {
namespace {

using der::Tag;
using Scheme = std::unique_ptr<X509_ALGOR, decltype(&X509_ALGOR_free)>;
using CipherContext = std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)>;

constexpr int written_iterations = 600'000;

FormatError unsupported(const std::string& oid, std::string_view wanted) {
  return refusal("encryption with the OID " + oid, wanted,
                 "encrypt the key again with 'openssl pkcs8 -topk8 -v2 aes-256-cbc'");
}

// Reads an OID, and returns libcrypto's number for it.
int read_one_of(der::Reader& in, std::initializer_list<int> allowed, std::string_view wanted) {
  const std::string oid = in.oid();
  const int number = OBJ_txt2nid(oid.c_str());
  if (std::ranges::count(allowed, number) == 0) {
    throw unsupported(oid, wanted);
  }
  return number;
}

const EVP_CIPHER* cipher_of(int number) { return EVP_get_cipherbynid(number); }

std::size_t key_size(int cipher) {
  return static_cast<std::size_t>(EVP_CIPHER_get_key_length(cipher_of(cipher)));
}

// Every size here is within the limit on a key file.
int length(ByteView bytes) { return static_cast<int>(bytes.size()); }

enum class Direction : std::uint8_t { decrypt = 0, encrypt = 1 };

bool start_pbes2(const CipherContext& context, const Scheme& scheme, ByteView passphrase,
                 Direction direction) {
  return context && scheme &&
         EVP_PBE_CipherInit(scheme->algorithm, text_of(passphrase).data(), length(passphrase),
                            scheme->parameter, context.get(), static_cast<int>(direction)) == 1;
}

// Nothing if the padding is wrong. PKCS8_decrypt would put the key in memory that is not locked.
std::optional<SecretBytes> run_cipher(const CipherContext& context, ByteView in) {
  SecretBytes out(in.size() + EVP_MAX_BLOCK_LENGTH);
  int body = 0;
  int tail = 0;
  if (EVP_CipherUpdate(context.get(), out.data(), &body, in.data(), length(in)) != 1 ||
      EVP_CipherFinal_ex(context.get(), out.data() + body, &tail) != 1) {
    ERR_clear_error();
    return std::nullopt;
  }
  out.resize(static_cast<std::size_t>(body) + static_cast<std::size_t>(tail));
  return out;
}

bool starts_like_pkcs8(ByteView plain) {
  try {
    return der::Reader::whole_sequence(plain).next_is(Tag::integer);
  } catch (const FormatError&) {
    return false;
  }
}

}  // namespace

EncryptedKey::EncryptedKey(ByteView der) {
  der::Reader info = der::Reader::whole_sequence(der);
  const der::Element identifier = info.element(Tag::sequence);
  der::Reader scheme(identifier.contents);
  scheme_ = identifier.whole;
  ciphertext_ = info.octet_string();
  read_one_of(scheme, {NID_pbes2}, "PBES2");
  der::Reader parameters = scheme.sequence();
  der::Reader derivation = parameters.sequence();
  der::Reader encryption = parameters.sequence();

  cipher_ =
      read_one_of(encryption, {NID_aes_256_cbc, NID_aes_192_cbc, NID_aes_128_cbc, NID_des_ede3_cbc},
                  "AES or triple DES in CBC mode");
  iv_ = encryption.octet_string();
  const auto block = static_cast<std::size_t>(EVP_CIPHER_get_block_size(cipher_of(cipher_)));
  if (iv_.size() != block || ciphertext_.empty() || ciphertext_.size() % block != 0) {
    throw refusal("an IV or a ciphertext of the wrong length", "whole blocks");
  }
  if (read_one_of(derivation, {NID_id_pbkdf2, NID_id_scrypt}, "PBKDF2 or scrypt") ==
      NID_id_pbkdf2) {
    read_pbkdf2(derivation.sequence());
  } else {
    read_scrypt(derivation.sequence());
  }
  for (const der::Reader& reader : {info, scheme, parameters, derivation, encryption}) {
    reader.finish();
  }
}

void EncryptedKey::read_key_length(der::Reader& parameters) const {
  if (parameters.next_is(Tag::integer) && parameters.integer() != key_size(cipher_)) {
    throw refusal("another key length", std::string("that of ") + OBJ_nid2ln(cipher_));
  }
}

// RFC 8018, appendix A.2.
void EncryptedKey::read_pbkdf2(der::Reader parameters) {
  salt_ = parameters.octet_string();
  cost_ = parameters.integer();
  read_key_length(parameters);
  hmac_ = NID_hmacWithSHA1;
  if (!parameters.empty()) {
    der::Reader function = parameters.sequence();
    hmac_ = read_one_of(function,
                        {NID_hmacWithSHA1, NID_hmacWithSHA224, NID_hmacWithSHA256,
                         NID_hmacWithSHA384, NID_hmacWithSHA512},
                        "HMAC with SHA-1 or SHA-2");
    if (function.next_is(Tag::null)) {
      der::Reader(function.contents(Tag::null)).finish();
    }
    function.finish();
  }
  parameters.finish();
  if (cost_ == 0) {
    throw refusal("0 PBKDF2 iterations", "at least 1");
  }
  if (cost_ > limits::pbkdf2_iterations) {
    throw LimitError(std::to_string(cost_) + " PBKDF2 iterations pass the limit of " +
                     std::to_string(limits::pbkdf2_iterations));
  }
}

// RFC 7914, section 7.
void EncryptedKey::read_scrypt(der::Reader parameters) {
  salt_ = parameters.octet_string();
  cost_ = parameters.integer();
  block_size_ = parameters.integer();
  parallelism_ = parameters.integer();
  read_key_length(parameters);
  parameters.finish();
  if (cost_ < 2 || !std::has_single_bit(cost_) || block_size_ == 0 || parallelism_ == 0) {
    throw refusal("impossible scrypt parameters", "a power of two for N, and r and p above 0");
  }
  // scrypt fills 128 * r * N bytes, p times over, so their product bounds memory and time alike.
  if (parallelism_ > limits::scrypt_memory / 128 / block_size_ / cost_) {
    throw LimitError(description() + " passes the limit of 1 GiB");
  }
}

std::string EncryptedKey::description() const {
  const std::string cost = std::to_string(cost_);
  int hash = 0;
  const std::string derivation =
      hmac_ != 0 && EVP_PBE_find(EVP_PBE_TYPE_PRF, hmac_, nullptr, &hash, nullptr) == 1
          ? std::string("pbkdf2-hmac-") + OBJ_nid2ln(hash) + ", " + cost + " iterations"
          : "scrypt, N=" + cost + " r=" + std::to_string(block_size_) +
                " p=" + std::to_string(parallelism_);
  return derivation + ", " + OBJ_nid2ln(cipher_);
}

SecretBytes EncryptedKey::decrypt(ByteView passphrase) const {
  // All tries together stay within the limit.
  const std::uint64_t tries =
      hmac_ != 0 ? limits::pbkdf2_iterations / cost_
                 : limits::scrypt_memory / 128 / block_size_ / cost_ / parallelism_;
  for (const SecretBytes& spelling : spellings_of(passphrase, tries)) {
    if (auto plain = decrypt_exactly(spelling)) {
      return std::move(*plain);
    }
  }
  throw FormatError("the passphrase does not open this key",
                    tries > 8 ? std::string(wrong_passphrase_hint)
                              : "check the passphrase; another tool may have kept its file's CR, "
                                "newline or byte-order mark");
}

std::optional<SecretBytes> EncryptedKey::decrypt_exactly(ByteView passphrase) const {
  const CipherContext context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  bool started = false;
  if (hmac_ != 0) {
    const std::uint8_t* der = scheme_.data();
    const Scheme scheme(d2i_X509_ALGOR(nullptr, &der, length(scheme_)), X509_ALGOR_free);
    started = start_pbes2(context, scheme, passphrase, Direction::decrypt);
  } else {
    // libcrypto's PBES2 allows scrypt only 32 MiB, and has no way to ask for our limit.
    SecretBytes key(key_size(cipher_));
    started =
        context &&
        EVP_PBE_scrypt(text_of(passphrase).data(), passphrase.size(), salt_.data(), salt_.size(),
                       cost_, block_size_, parallelism_, 4 * limits::scrypt_memory, key.data(),
                       key.size()) == 1 &&
        EVP_DecryptInit_ex(context.get(), cipher_of(cipher_), nullptr, key.data(), iv_.data()) == 1;
  }
  if (!started) {
    throw Error("libcrypto cannot run " + description());
  }
  // CBC has no integrity check, and one wrong passphrase in 256 leaves good padding.
  auto plain = run_cipher(context, ciphertext_);
  return plain && starts_like_pkcs8(*plain) ? std::move(plain) : std::nullopt;
}

SecretBytes encrypt_key(ByteView pkcs8, ByteView passphrase) {
  std::array<std::uint8_t, 16> salt{};
  std::array<std::uint8_t, 16> iv{};
  randombytes_buf(salt.data(), salt.size());
  randombytes_buf(iv.data(), iv.size());
  const Scheme scheme(PKCS5_pbe2_set_iv(EVP_aes_256_cbc(), written_iterations, salt.data(),
                                        length(salt), iv.data(), NID_hmacWithSHA256),
                      X509_ALGOR_free);
  const CipherContext context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  const auto ciphertext = start_pbes2(context, scheme, passphrase, Direction::encrypt)
                              ? run_cipher(context, pkcs8)
                              : std::nullopt;
  const int size = ciphertext ? i2d_X509_ALGOR(scheme.get(), nullptr) : 0;
  if (size <= 0) {
    throw Error("libcrypto cannot encrypt the key");
  }
  Bytes identifier(static_cast<std::size_t>(size));
  std::uint8_t* end = identifier.data();
  i2d_X509_ALGOR(scheme.get(), &end);

  der::Writer out;
  out.nest(Tag::sequence, [&] {
    out.add(Tag::sequence, der::Reader(identifier).contents(Tag::sequence));
    out.octet_string(ciphertext.value());
  });
  return out.take();
}

}  // namespace latcrypt::formats
