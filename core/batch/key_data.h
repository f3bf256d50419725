// The shared state behind PublicKey and SecretKey.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "core/schemes/scheme.h"
#include "latcrypt/secret.h"

namespace latcrypt::detail {

// Prepared forms are kept, for the whole process, up to this many bytes. A key past that is
// expanded again in each chunk that uses it.
constexpr std::size_t prepared_key_budget = std::size_t{256} << 20;

class KeyData {
 public:
  // Throws Error unless the key is well formed.
  KeyData(const Scheme& scheme, ByteView encoded, bool secret);
  KeyData(const KeyData&) = delete;
  KeyData& operator=(const KeyData&) = delete;
  ~KeyData();

  [[nodiscard]] const Scheme& scheme() const { return scheme_; }
  [[nodiscard]] ByteView encoded() const { return encoded_; }
  // The form that every back end computes with. Null if the budget is spent.
  [[nodiscard]] const std::uint8_t* prepared() const;

  // Of a public key.
  [[nodiscard]] ByteView binding() const { return binding_; }

  // Of a secret key.
  [[nodiscard]] ByteView expanded() const { return expanded_; }
  [[nodiscard]] const PublicKey& public_key() const { return public_key_.value(); }

 private:
  void load_secret();
  void load_public();
  void keep(SecretBytes prepared);

  const Scheme& scheme_;
  SecretBytes encoded_;
  SecretBytes expanded_;
  std::vector<std::uint8_t> binding_;
  std::optional<PublicKey> public_key_;
  mutable std::once_flag prepare_once_;
  mutable SecretBytes prepared_;
};

}  // namespace latcrypt::detail
