// Telling what a file is. This checks no signature, and decrypts no age file.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "latcrypt/key_files.h"
#include "latcrypt/manifest.h"

namespace latcrypt {

struct KeyDescription {
  bool secret = false;
  FileForm form{};
  std::string encryption{};           ///< the derivation and the cipher, if it has a passphrase
  std::optional<KeyReference> key{};  ///< unless it stayed encrypted
  std::string_view layout{};          ///< of a secret key: "seed", "expanded" and so on
};

/// Of a file of age's identities or recipients.
struct AgeKeysDescription {
  bool secret = false;
  std::optional<std::string> algorithm{};    ///< if they all have the same
  std::optional<Fingerprint> fingerprint{};  ///< of a lone key, unless it is a classic one
  std::uint64_t keys = 0;
};

struct AgeFileDescription {
  bool armored = false;
  std::uint64_t stanzas = 0;
  std::string stanza_types{};  ///< "latcrypt/saber, 2 mlkem768x25519"
  std::uint64_t plaintext_size = 0;
};

struct SignatureDescription {
  FileForm form{};
  std::optional<KeyReference> signed_by{};  ///< unless it is raw
  const Algorithm* size_fits = nullptr;     ///< if it is: the first that could have made it
  std::uint64_t size = 0;
  bool is_cms = false;  ///< then the last two are of its first signer
};

struct ManifestDescription {
  std::uint64_t version = 1;
  std::optional<ManifestTerms> terms{};  ///< from version 2
  std::vector<KeyReference> signers{};   ///< as far as their lines can be read
  std::uint64_t entries = 0;             ///< that get a verdict
  std::uint64_t links = 0;               ///< among them
};

/// Its texts are safe to show as they are.
struct CertificateDescription {
  struct Validity {
    std::int64_t not_before = 0;  ///< in Unix seconds
    std::int64_t not_after = 0;
  };

  FileForm form{};
  std::string key_algorithm{};
  std::optional<KeyReference> key{};  ///< if it is of one of the library's algorithms
  std::string subject{};
  std::string issuer{};
  std::string signature_algorithm{};
  std::vector<std::uint8_t> serial{};
  std::optional<Validity> validity{};  ///< unless the dates are at fault
  std::optional<bool> is_ca{};         ///< unless there is a fault
  std::string fault{};                 ///< what is wrong with the dates or the extensions
  std::array<std::uint8_t, 32> sha256{};
};

using FileDescription =
    std::variant<KeyDescription, AgeKeysDescription, AgeFileDescription, SignatureDescription,
                 ManifestDescription, CertificateDescription>;

namespace cause {
inline constexpr Cause unknown_kind_of_file{"unknown-kind-of-file"};  ///< `found`
inline constexpr Cause too_large_to_inspect{
    "too-large-to-inspect"};  ///< `wanted`: the limit in MiB
inline constexpr Cause manifest_cut_or_altered{"manifest-cut-or-altered"};
}  // namespace cause

/// Without `passphrase`, an encrypted key is described from the outside. Throws Failure.
FileDescription inspect_file(Runner& runner, const std::string& path,
                             const AskPassphrase& passphrase = {});

}  // namespace latcrypt
