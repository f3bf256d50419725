// The keys of a test dump's CAs, by their number.
#pragma once

#include <memory>

#include "formats/bytes.h"

namespace latcrypt::tools {

// Any thread may call it. Keys are SubjectPublicKeyInfos.
class Authorities {
 public:
  virtual ~Authorities() = default;

  // The AlgorithmIdentifier of its signatures.
  [[nodiscard]] virtual SecretBytes algorithm(std::uint32_t ca) const = 0;
  [[nodiscard]] virtual SecretBytes key(std::uint32_t ca) const = 0;
  // One for a leaf of each.
  virtual std::vector<SecretBytes> leaf_keys(std::span<const std::uint32_t> cas) = 0;
  virtual std::vector<formats::Bytes> sign(std::span<const std::uint32_t> cas,
                                           const Rows& messages) = 0;
};

// Every leaf has a key of its own.
std::unique_ptr<Authorities> lattice_authorities(const Algorithm& algorithm, std::size_t count);
// Of every four, two have RSA-2048, one P-256 and one P-384. A leaf has its CA's own key, since
// making RSA keys is slow.
std::unique_ptr<Authorities> classical_authorities(std::size_t count);

}  // namespace latcrypt::tools
