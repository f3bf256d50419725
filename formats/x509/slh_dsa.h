// Verification of SLH-DSA (FIPS 205), which is SPHINCS+ of Bernstein, Hülsing et al.
#pragma once

#include <optional>
#include <string>

#include "formats/bytes.h"

namespace latcrypt::formats::x509 {

// A parameter set, pure or with the pre-hash that RFC 9909 gives it.
struct SlhDsa {
  // Table 2.
  std::size_t n;  // bytes of a hash
  std::size_t layers;
  std::size_t tree_height;
  std::size_t fors_height;
  std::size_t fors_trees;
  bool shake = false;
  bool prehashed = false;

  // Nothing if the OID is another's.
  static std::optional<SlhDsa> of_oid(std::string_view oid);
  // Likewise, of a pure set's name in any case.
  static std::optional<SlhDsa> named(std::string_view name);

  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::size_t key_size() const { return 2 * n; }
  [[nodiscard]] std::size_t signature_size() const;
  // With an empty context.
  [[nodiscard]] bool verify(ByteView key, ByteView message, ByteView signature) const;
  // Algorithm 20, of the M' that begins with `encoded` and ends with `rest`.
  [[nodiscard]] bool verify_encoded(ByteView key, ByteView encoded, ByteView signature,
                                    ByteView rest = {}) const;
};

}  // namespace latcrypt::formats::x509
