// The arithmetic of verifying RSA and ECDSA signatures, in batches, for keys that have many. The
// caller hashes, and reads encodings and paddings.
#pragma once

#include "latcrypt/latcrypt.h"

namespace latcrypt {

enum class ClassicalSet : std::uint8_t { rsa2048, rsa3072, rsa4096, p256, p384 };

constexpr bool is_rsa(ClassicalSet set) { return set < ClassicalSet::p256; }

// The bytes of a modulus, or of a coordinate or a scalar. All numbers are big-endian.
constexpr std::size_t number_size(ClassicalSet set) {
  constexpr std::size_t sizes[] = {256, 384, 512, 32, 48};
  return sizes[static_cast<std::size_t>(set)];
}

// Whether x and then y are a point of the set's curve.
bool is_curve_point(ClassicalSet set, ByteView coordinates);

// A point's tables take 0.3 or 0.8 MB, and as long as some hundred verifications.
class ClassicalKey {
 public:
  // From a modulus with its top bit set and then an exponent of 8 bytes, or from x and then y.
  // Throws Error if that is no key.
  ClassicalKey(ClassicalSet set, ByteView encoded);

  [[nodiscard]] ClassicalSet set() const { return set_; }
  // False once the process holds too many tables. Each batch then makes this key's anew.
  [[nodiscard]] bool is_prepared() const;

 private:
  friend struct detail::Access;
  ClassicalSet set_;
  std::shared_ptr<const detail::KeyData> data_;
};

struct ClassicalBatch {
  // With more, a GPU makes the tables anew.
  static constexpr std::size_t best_most_keys = 32;

  std::span<const ClassicalKey* const> keys;  // of one set
  std::span<const std::uint32_t> key_index;
  ByteView signatures;  // a number each for RSA, and r and then s for ECDSA
};

// Each signature to the power of its exponent. One that is not below its modulus is `invalid`.
void recover_rsa_blocks(Engine& engine, const ClassicalBatch& batch, std::span<std::uint8_t> blocks,
                        std::span<Result> results);
// `hashes` has a number each: the leftmost bytes of a longer hash, or a shorter one after zeros.
void verify_ecdsa(Engine& engine, const ClassicalBatch& batch, ByteView hashes,
                  std::span<Result> results);

}  // namespace latcrypt
