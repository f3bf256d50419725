#include "formats/keys/encrypted_key.h"

#include <openssl/evp.h>
#include <sodium.h>

#include <array>
#include <bit>
#include <memory>
#include <optional>

#include "formats/error.h"

namespace latcrypt::formats {

struct EncryptedKey::Cipher {
  std::string_view oid;
  std::string_view name;
  const EVP_CIPHER* (*method)();
  std::size_t key_size;
  std::size_t block_size;
};

struct EncryptedKey::Hash {
  std::string_view oid;
  std::string_view name;
  const EVP_MD* (*method)();
};

namespace {

using der::Tag;
using Cipher = EncryptedKey::Cipher;
using Hash = EncryptedKey::Hash;

constexpr std::string_view pbes2_oid = "1.2.840.113549.1.5.13";
constexpr std::string_view pbkdf2_oid = "1.2.840.113549.1.5.12";
constexpr std::string_view scrypt_oid = "1.3.6.1.4.1.11591.4.11";
constexpr std::uint64_t written_iterations = 600'000;

// The first of each table is the one that we write.
constexpr std::array ciphers{
    Cipher{"2.16.840.1.101.3.4.1.42", "aes-256-cbc", EVP_aes_256_cbc, 32, 16},
    Cipher{"2.16.840.1.101.3.4.1.22", "aes-192-cbc", EVP_aes_192_cbc, 24, 16},
    Cipher{"2.16.840.1.101.3.4.1.2", "aes-128-cbc", EVP_aes_128_cbc, 16, 16},
    Cipher{"1.2.840.113549.3.7", "des-ede3-cbc", EVP_des_ede3_cbc, 24, 8},
};
constexpr std::array hashes{
    Hash{"1.2.840.113549.2.9", "sha256", EVP_sha256},
    Hash{"1.2.840.113549.2.8", "sha224", EVP_sha224},
    Hash{"1.2.840.113549.2.10", "sha384", EVP_sha384},
    Hash{"1.2.840.113549.2.11", "sha512", EVP_sha512},
    Hash{"1.2.840.113549.2.7", "sha1", EVP_sha1},  // the default of PBKDF2-params
};

FormatError unsupported(const std::string& oid, std::string_view wanted) {
  return refusal("encryption with the OID " + oid, wanted,
                 "encrypt the key again with 'openssl pkcs8 -topk8 -v2 aes-256-cbc'");
}

template <class Table>
const auto* find_by_oid(const Table& table, const std::string& oid, std::string_view wanted) {
  const auto* row = std::ranges::find(table, oid, &Table::value_type::oid);
  if (row == table.end()) {
    throw unsupported(oid, wanted);
  }
  return row;
}

// Every size here is within the limit on a key file.
int length(ByteView bytes) { return static_cast<int>(bytes.size()); }

SecretBytes pbkdf2(const Hash& hash, ByteView passphrase, ByteView salt, std::uint64_t iterations,
                   std::size_t size) {
  SecretBytes key(size);
  if (PKCS5_PBKDF2_HMAC(text_of(passphrase).data(), length(passphrase), salt.data(), length(salt),
                        static_cast<int>(iterations), hash.method(), length(key),
                        key.data()) != 1) {
    throw Error("libcrypto cannot run PBKDF2");
  }
  return key;
}

enum class Direction : std::uint8_t { decrypt = 0, encrypt = 1 };

// Nothing if the padding is wrong.
std::optional<SecretBytes> run_cbc(const Cipher& cipher, Direction direction, ByteView key,
                                   ByteView iv, ByteView in) {
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> context(
      EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  SecretBytes out(in.size() + cipher.block_size);
  int body = 0;
  int tail = 0;
  if (!context ||
      EVP_CipherInit_ex(context.get(), cipher.method(), nullptr, key.data(), iv.data(),
                        static_cast<int>(direction)) != 1 ||
      EVP_CipherUpdate(context.get(), out.data(), &body, in.data(), length(in)) != 1) {
    throw Error("libcrypto cannot run " + std::string(cipher.name));
  }
  if (EVP_CipherFinal_ex(context.get(), out.data() + body, &tail) != 1) {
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

// AlgorithmIdentifier: SEQUENCE { OID, SEQUENCE { parameters } }.
template <class Function>
void write_scheme(der::Writer& out, std::string_view oid, const Function& write_parameters) {
  out.nest(Tag::sequence, [&] {
    out.oid(oid);
    out.nest(Tag::sequence, write_parameters);
  });
}

}  // namespace

EncryptedKey::EncryptedKey(ByteView der) {
  der::Reader info = der::Reader::whole_sequence(der);
  der::Reader scheme = info.sequence();
  ciphertext_ = info.octet_string();
  if (const std::string oid = scheme.oid(); oid != pbes2_oid) {
    throw unsupported(oid, "PBES2");
  }
  der::Reader parameters = scheme.sequence();
  der::Reader derivation = parameters.sequence();
  der::Reader encryption = parameters.sequence();

  cipher_ = find_by_oid(ciphers, encryption.oid(), "AES or triple DES in CBC mode");
  iv_ = encryption.octet_string();
  if (iv_.size() != cipher_->block_size || ciphertext_.empty() ||
      ciphertext_.size() % cipher_->block_size != 0) {
    throw refusal("an IV or a ciphertext of the wrong length", "whole blocks");
  }
  if (const std::string oid = derivation.oid(); oid == pbkdf2_oid) {
    read_pbkdf2(derivation.sequence());
  } else if (oid == scrypt_oid) {
    read_scrypt(derivation.sequence());
  } else {
    throw unsupported(oid, "PBKDF2 or scrypt");
  }
  for (const der::Reader& reader : {info, scheme, parameters, derivation, encryption}) {
    reader.finish();
  }
}

void EncryptedKey::read_key_length(der::Reader& parameters) const {
  if (parameters.next_is(Tag::integer) && parameters.integer() != cipher_->key_size) {
    throw refusal("another key length", "that of " + std::string(cipher_->name));
  }
}

// RFC 8018, appendix A.2.
void EncryptedKey::read_pbkdf2(der::Reader parameters) {
  salt_ = parameters.octet_string();
  cost_ = parameters.integer();
  read_key_length(parameters);
  hash_ = &hashes.back();
  if (!parameters.empty()) {
    der::Reader function = parameters.sequence();
    hash_ = find_by_oid(hashes, function.oid(), "HMAC with SHA-1 or SHA-2");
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
  const std::string derivation =
      hash_ != nullptr ? "pbkdf2-hmac-" + std::string(hash_->name) + ", " + cost + " iterations"
                       : "scrypt, N=" + cost + " r=" + std::to_string(block_size_) +
                             " p=" + std::to_string(parallelism_);
  return derivation + ", " + std::string(cipher_->name);
}

SecretBytes EncryptedKey::decrypt(ByteView passphrase) const {
  SecretBytes key(cipher_->key_size);
  if (hash_ != nullptr) {
    key = pbkdf2(*hash_, passphrase, salt_, cost_, key.size());
  } else if (EVP_PBE_scrypt(text_of(passphrase).data(), passphrase.size(), salt_.data(),
                            salt_.size(), cost_, block_size_, parallelism_,
                            4 * limits::scrypt_memory, key.data(), key.size()) != 1) {
    throw Error("libcrypto cannot run " + description());
  }
  // CBC has no integrity check, and one wrong passphrase in 256 leaves good padding.
  auto plain = run_cbc(*cipher_, Direction::decrypt, key, iv_, ciphertext_);
  if (!plain || !starts_like_pkcs8(*plain)) {
    throw FormatError("the passphrase does not open this key",
                      "check the passphrase; if it is right, the file is damaged");
  }
  return std::move(*plain);
}

SecretBytes encrypt_key(ByteView pkcs8, ByteView passphrase) {
  static constexpr Cipher cipher = ciphers[0];
  static constexpr Hash hash = hashes[0];
  std::array<std::uint8_t, 16> salt{};
  Bytes iv(cipher.block_size);
  randombytes_buf(salt.data(), salt.size());
  randombytes_buf(iv.data(), iv.size());
  const SecretBytes key = pbkdf2(hash, passphrase, salt, written_iterations, cipher.key_size);
  const auto ciphertext = run_cbc(cipher, Direction::encrypt, key, iv, pkcs8);
  if (!ciphertext) {
    throw Error("libcrypto cannot encrypt the key");
  }

  der::Writer out;
  const auto write_pbkdf2 = [&] {
    out.octet_string(salt);
    out.integer(written_iterations);
    out.nest(Tag::sequence, [&] {
      out.oid(hash.oid);
      out.add(Tag::null, {});
    });
  };
  const auto write_pbes2 = [&] {
    write_scheme(out, pbkdf2_oid, write_pbkdf2);
    out.nest(Tag::sequence, [&] {
      out.oid(cipher.oid);
      out.octet_string(iv);
    });
  };
  const ByteView encrypted = *ciphertext;
  out.nest(Tag::sequence, [&] {
    write_scheme(out, pbes2_oid, write_pbes2);
    out.octet_string(encrypted);
  });
  return out.take();
}

}  // namespace latcrypt::formats
