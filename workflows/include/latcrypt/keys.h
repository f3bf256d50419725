// Key files, in every form of latcrypt(5).
#pragma once

#include <array>
#include <functional>
#include <string>

#include "latcrypt/runner.h"
#include "latcrypt/secret.h"

namespace latcrypt {

/// SHA-256 of the public key's SubjectPublicKeyInfo.
using Fingerprint = std::array<std::uint8_t, 32>;

/// Which key a file holds or was signed with, and the pre-hash that goes with it.
struct KeyReference {
  const Algorithm* algorithm = nullptr;
  Fingerprint fingerprint{};
  Prehash prehash = Prehash::none;
};

/// Called only when a passphrase is needed. What it returns must last as long as the call that
/// asks.
using AskPassphrase = std::function<ByteView()>;

struct SigningKey {
  SecretKey key;
  Prehash only_prehash = Prehash::none;  ///< if its file binds it to one
  std::string file{};                    ///< for reasons to name
};

struct VerifyingKey {
  explicit VerifyingKey(PublicKey public_key, Prehash prehash = Prehash::none);

  PublicKey key;
  Prehash only_prehash;
  Fingerprint fingerprint;
};

namespace cause {
/// `found` is what the file holds, and `detail` what the key was wanted for.
inline constexpr Cause no_secret_key{"no-secret-key"};
inline constexpr Cause no_public_key{"no-public-key"};
inline constexpr Cause secret_key_for_public{"secret-key-for-public"};
/// `found` is the key's algorithm. For the second, `wanted` is the usual one.
inline constexpr Cause not_a_signing_key{"not-a-signing-key"};
inline constexpr Cause not_an_encryption_key{"not-an-encryption-key"};
inline constexpr Cause passphrase_needed{"passphrase-needed"};
/// With `error`. The name is left out, since it may be the passphrase itself.
inline constexpr Cause no_passphrase_file{"no-passphrase-file"};
/// A notice: the set `found` is not for real use, and `detail` is its status.
inline constexpr Cause research_set{"research-set"};
}  // namespace cause

/// These throw Failure.
SigningKey read_signing_key(Runner& runner, const std::string& path,
                            const AskPassphrase& passphrase = {});
/// From a public key or a certificate.
VerifyingKey read_verifying_key(Runner& runner, const std::string& path);
/// The first line of a text file.
SecretBytes read_passphrase(Runner& runner, const std::string& path);

}  // namespace latcrypt
