// A signature file for each file.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "latcrypt/keys.h"
#include "latcrypt/paths.h"

namespace latcrypt {

inline constexpr std::size_t longest_context = 255;  ///< in bytes: FIPS 204, Algorithm 2

/// A key, and how to use it.
struct Signer {
  std::variant<SigningKey, ServiceKey> key;
  Mode mode{};
  bool deterministic = false;

  /// Named as its file, or as the service knows it.
  [[nodiscard]] VerifyingKey public_half() const;
  [[nodiscard]] const Algorithm& algorithm() const;
};

/// The keys to trust. Without a pre-hash in `mode`, a signature that names its own may have any.
struct Verifier {
  std::vector<VerifyingKey> keys{};
  Mode mode{};
};

enum class SignatureForm : std::uint8_t { pem, json, raw, cms };

struct SignSettings {
  Paths paths{};
  bool folders = true;                     ///< walk those that are named, rather than fail them
  std::optional<std::string> signature{};  ///< of the one file, in place of FILE.sig
  SignatureForm form = SignatureForm::pem;
  bool force = false;           ///< replace any file, and not only a signature by the same key
  Certificates certificates{};  ///< for CMS
};

struct VerifySettings {
  Paths paths{};
  bool folders = true;
  std::optional<std::string> signature{};
};

namespace cause {
inline constexpr Cause bad_signature{"bad-signature"};
inline constexpr Cause signature_missing{"signature-missing"};
/// Invalid when verifying, and a notice when signing: X.sig is there, and X is not.
inline constexpr Cause signature_without_file{"signature-without-file"};
inline constexpr Cause signature_not_signed{"signature-not-signed"};
inline constexpr Cause named_as_signature{"named-as-signature"};  ///< in Tally::passed_over
inline constexpr Cause other_key{"other-key"};              ///< `found`: how its fingerprint begins
inline constexpr Cause other_algorithm{"other-algorithm"};  ///< `found` and `wanted`
inline constexpr Cause other_prehash{"other-prehash"};      ///< likewise
inline constexpr Cause not_prehashed{"not-prehashed"};      ///< `wanted`
/// `found` bytes, where a raw signature of the algorithm in `detail` has `wanted`.
inline constexpr Cause signature_size{"signature-size"};
inline constexpr Cause context_not_signed{"context-not-signed"};    ///< `found` has no contexts
inline constexpr Cause key_not_for_prehash{"key-not-for-prehash"};  ///< `found`
inline constexpr Cause key_needs_prehash{"key-needs-prehash"};      ///< `wanted`
/// The file begins as a manifest's closing message does, so its signature could pass for one.
inline constexpr Cause like_closing_message{"like-closing-message"};
inline constexpr Cause not_own_signature{"not-own-signature"};  ///< an output that exists
/// CMS is for ML-DSA without a context or a pre-hash, and `found` is what stands in the way.
inline constexpr Cause not_for_cms{"not-for-cms"};
inline constexpr Cause other_certificate{"other-certificate"};  ///< it is not of the signing key
inline constexpr Cause other_content{"other-content"};  ///< than the one whose digest CMS signs
/// The engine did not do the work.
inline constexpr Cause not_signed{"not-signed"};
inline constexpr Cause not_verified{"not-verified"};
}  // namespace cause

Tally sign_files(Runner& runner, const Signer& signer, const SignSettings& settings,
                 const OnVerdict& on_verdict = {});
Tally verify_files(Runner& runner, const Verifier& verifier, const VerifySettings& settings,
                   const OnVerdict& on_verdict = {});

}  // namespace latcrypt
