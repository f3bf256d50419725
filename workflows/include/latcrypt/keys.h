// Key files, in every form of latcrypt(5).
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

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
  std::string name{};  ///< its file, and for one of several there, '#' and its "kid" or its place
};

/// One whose secret half stays in the runner's service.
struct ServiceKey {
  VerifyingKey public_half;  ///< with its name there
};

/// A signer's certificate, and those that go with it.
struct Certificates {
  std::vector<std::vector<std::uint8_t>> der{};
  const Algorithm* algorithm = nullptr;  ///< of the leaf's key
  std::string file{};
};

namespace cause {
/// `found` is what the file holds, and `detail` what the key was wanted for.
inline constexpr Cause no_secret_key{"no-secret-key"};
inline constexpr Cause no_public_key{"no-public-key"};
inline constexpr Cause secret_key_for_public{"secret-key-for-public"};
/// `found` is the key's algorithm. For the second, `wanted` is the usual one.
inline constexpr Cause not_a_signing_key{"not-a-signing-key"};
inline constexpr Cause not_an_encryption_key{"not-an-encryption-key"};
inline constexpr Cause not_stated_algorithm{"not-stated-algorithm"};  ///< `found` and `wanted`
inline constexpr Cause no_key_in_folder{"no-key-in-folder"};
inline constexpr Cause too_many_keys{"too-many-keys"};  ///< `wanted`: the limit
inline constexpr Cause no_leaf_certificate{"no-leaf-certificate"};
inline constexpr Cause no_certificate{"no-certificate"};  ///< `found`
inline constexpr Cause passphrase_needed{"passphrase-needed"};
/// With `error`. The name is left out, since it may be the passphrase itself.
inline constexpr Cause no_passphrase_file{"no-passphrase-file"};
/// A notice: the set `found` is not for real use, and `detail` is its status.
inline constexpr Cause research_set{"research-set"};
/// `detail` is the service's own account of why it did not take the client or a request.
inline constexpr Cause service_refused{"service-refused"};
inline constexpr Cause service_signs_no_manifest{"service-signs-no-manifest"};
inline constexpr Cause no_service{"no-service"};  ///< with `error`
inline constexpr Cause service_gone{"service-gone"};
}  // namespace cause

/// These throw Failure. A path `env:NAME` stands for that variable of the environment. `for_raw` is
/// the set of a raw key, whose size may not settle it.
SigningKey read_signing_key(Runner& runner, const std::string& path,
                            const AskPassphrase& passphrase = {},
                            const Algorithm* for_raw = nullptr);
/// From a public key, a certificate, or a chain, which stands for its leaf.
VerifyingKey read_verifying_key(Runner& runner, const std::string& path);
/// Each signing key of a file or a folder, or each of the set `only`. A raw key that fits several
/// sets comes once for each.
std::vector<VerifyingKey> read_verifying_keys(Runner& runner, const std::string& path,
                                              const Algorithm* only = nullptr);
ServiceKey find_service_key(Runner& runner, const std::string& name);
Certificates read_certificates(Runner& runner, const std::string& path);
/// The first line of a text file.
SecretBytes read_passphrase(Runner& runner, const std::string& path);

}  // namespace latcrypt
