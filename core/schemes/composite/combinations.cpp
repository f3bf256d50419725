#include <algorithm>
#include <array>
#include <cctype>

#include "latcrypt/composite.h"

namespace latcrypt {
namespace {

using Kind = ClassicalHalf::Kind;

constexpr ClassicalHalf rsa2048_pss{"RSA2048-PSS", Kind::rsa_pss, nullptr, "SHA256", 256, 32};
constexpr ClassicalHalf rsa3072_pss{"RSA3072-PSS", Kind::rsa_pss, nullptr, "SHA256", 384, 32};
constexpr ClassicalHalf rsa4096_pss{"RSA4096-PSS", Kind::rsa_pss, nullptr, "SHA384", 512, 48};
constexpr ClassicalHalf rsa2048{"RSA2048-PKCS15", Kind::rsa_pkcs1, nullptr, "SHA256", 256};
constexpr ClassicalHalf rsa3072{"RSA3072-PKCS15", Kind::rsa_pkcs1, nullptr, "SHA256", 384};
constexpr ClassicalHalf rsa4096{"RSA4096-PKCS15", Kind::rsa_pkcs1, nullptr, "SHA384", 512};
constexpr ClassicalHalf p256{"ECDSA-P256", Kind::ecdsa, "prime256v1", "SHA256", 32};
constexpr ClassicalHalf p384{"ECDSA-P384", Kind::ecdsa, "secp384r1", "SHA384", 48};
constexpr ClassicalHalf p521{"ECDSA-P521", Kind::ecdsa, "secp521r1", "SHA512", 66};
constexpr ClassicalHalf bp256{"ECDSA-BP256", Kind::ecdsa, "brainpoolP256r1", "SHA256", 32};
constexpr ClassicalHalf bp384{"ECDSA-BP384", Kind::ecdsa, "brainpoolP384r1", "SHA384", 48};
constexpr ClassicalHalf ed25519{"Ed25519", Kind::eddsa, "ED25519", nullptr, 32};
constexpr ClassicalHalf ed448{"Ed448", Kind::eddsa, "ED448", nullptr, 57};

constexpr auto all = std::to_array<Combination>({
    {37, 44, &rsa2048_pss, "SHA256"},
    {38, 44, &rsa2048, "SHA256"},
    {39, 44, &ed25519, "SHA512"},
    {40, 44, &p256, "SHA256"},
    {41, 65, &rsa3072_pss, "SHA512"},
    {42, 65, &rsa3072, "SHA512"},
    {43, 65, &rsa4096_pss, "SHA512"},
    {44, 65, &rsa4096, "SHA512"},
    {45, 65, &p256, "SHA512"},
    {46, 65, &p384, "SHA512"},
    {47, 65, &bp256, "SHA512"},
    {48, 65, &ed25519, "SHA512"},
    {49, 87, &p384, "SHA512"},
    {50, 87, &bp384, "SHA512"},
    {51, 87, &ed448, "SHAKE256"},
    {52, 87, &rsa3072_pss, "SHA512"},
    {53, 87, &rsa4096_pss, "SHA512"},
    {54, 87, &p521, "SHA512"},
});

constexpr std::string_view label_prefix = "COMPSIG-";

}  // namespace

std::size_t ClassicalHalf::secret_key_size(ByteView row) const {
  if (kind == Kind::eddsa || row.size() < 4) {
    return std::min(row.size(), size);
  }
  const std::size_t sequence = row[1] < 0x80    ? 2U + row[1]
                               : row[1] == 0x81 ? 3U + row[2]
                                                : 4U + row[2] * 256U + row[3];
  return std::min(row.size(), sequence);
}

std::size_t Combination::secret_key_size(ByteView row) const {
  const std::size_t seed = std::min<std::size_t>(row.size(), 32);
  return seed + classical->secret_key_size(row.subspan(seed));
}

std::string Combination::label() const {
  std::string text(label_prefix);
  text.append("MLDSA").append(std::to_string(level)).append("-");
  return text.append(classical->name).append("-").append(hash);
}

std::string Combination::name() const {
  std::string text = label().substr(label_prefix.size());
  std::ranges::transform(text, text.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return text;
}

std::vector<std::uint8_t> Combination::representative(ByteView context,
                                                      ByteView message_hash) const {
  const std::string head = "CompositeAlgorithmSignatures2025" + label();
  std::vector<std::uint8_t> bytes(head.begin(), head.end());
  bytes.push_back(static_cast<std::uint8_t>(context.size()));
  bytes.insert(bytes.end(), context.begin(), context.end());
  bytes.insert(bytes.end(), message_hash.begin(), message_hash.end());
  return bytes;
}

std::span<const Combination> combinations() { return all; }

}  // namespace latcrypt
