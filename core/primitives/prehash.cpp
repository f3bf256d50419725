#include "core/primitives/prehash.h"

#include <openssl/evp.h>

#include <array>

namespace latcrypt {
namespace {

struct Function {
  std::uint8_t arc;  // under 2.16.840.1.101.3.4.2
  std::size_t digest_size;
  const EVP_MD* (*sha2)();
  Sponge (*keccak)(int bits, CpuTarget target);
  int bits;
};

// In the order of Prehash, after `none`.
constexpr std::array<Function, 12> functions{{
    {4, 28, EVP_sha224, nullptr, 0},
    {1, 32, EVP_sha256, nullptr, 0},
    {2, 48, EVP_sha384, nullptr, 0},
    {3, 64, EVP_sha512, nullptr, 0},
    {5, 28, EVP_sha512_224, nullptr, 0},
    {6, 32, EVP_sha512_256, nullptr, 0},
    {7, 28, nullptr, Sponge::sha3, 224},
    {8, 32, nullptr, Sponge::sha3, 256},
    {9, 48, nullptr, Sponge::sha3, 384},
    {10, 64, nullptr, Sponge::sha3, 512},
    {11, 32, nullptr, Sponge::shake, 128},
    {12, 64, nullptr, Sponge::shake, 256},
}};

const Function& row_of(Prehash function) {
  return functions.at(static_cast<std::size_t>(function) - 1);
}

void check(bool succeeded) {
  if (!succeeded) {
    throw Error("libcrypto could not compute SHA-2");
  }
}

}  // namespace

void Prehasher::FreeContext::operator()(evp_md_ctx_st* context) const { EVP_MD_CTX_free(context); }

Prehasher::Prehasher(Prehash function) : function_(function) {
  const Function& row = row_of(function);
  if (row.keccak != nullptr) {
    keccak_ = row.keccak(row.bits, best_cpu_target());
  } else {
    sha2_.reset(EVP_MD_CTX_new());
    check(sha2_ && EVP_DigestInit_ex(sha2_.get(), row.sha2(), nullptr) == 1);
  }
}

void Prehasher::update(ByteView bytes) {
  if (keccak_) {
    keccak_->absorb(bytes);
  } else {
    check(EVP_DigestUpdate(sha2_.get(), bytes.data(), bytes.size()) == 1);
  }
}

std::vector<std::uint8_t> Prehasher::finish() {
  const Function& row = row_of(function_);
  const std::array<std::uint8_t, oid_size> oid{0x06, 0x09, 0x60, 0x86, 0x48,   0x01,
                                               0x65, 0x03, 0x04, 0x02, row.arc};
  std::vector<std::uint8_t> out(oid.size() + row.digest_size);
  std::copy(oid.begin(), oid.end(), out.begin());
  const std::span digest = std::span(out).subspan(oid.size());
  if (keccak_) {
    keccak_->squeeze(digest);
  } else {
    check(EVP_DigestFinal_ex(sha2_.get(), digest.data(), nullptr) == 1);
  }
  return out;
}

}  // namespace latcrypt
