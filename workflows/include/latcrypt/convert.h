// Writing a key or a signature in another form.
#pragma once

#include <optional>
#include <string>

#include "latcrypt/key_files.h"

namespace latcrypt {

/// Whether a secret key is written under a passphrase.
enum class Protection : std::uint8_t {
  keep,  ///< if it was under one, or if a file names one
  add,
  remove,
};

struct ConvertSettings {
  std::string input{};
  std::string output{};
  FileForm form = FileForm::pem;
  const Algorithm* algorithm = nullptr;  ///< of a raw key, and any other input must have it
  bool force = false;                    ///< replace any file, and not only the key's own signature

  // For a key.
  bool public_only = false;
  Protection protection = Protection::keep;
  std::optional<std::string> passphrase_file{};      ///< of the input, and by default of the output
  std::optional<std::string> new_passphrase_file{};  ///< of the output
  AskPassphrase passphrase{};      ///< without the first file; Protection::keep reuses the answer
  AskPassphrase new_passphrase{};  ///< for Protection::add without either file

  // For a raw signature.
  std::optional<std::string> public_key{};  ///< the file of the key that made it
  Prehash prehash = Prehash::none;
};

namespace cause {
inline constexpr Cause not_key_or_signature{"not-key-or-signature"};  ///< `found`
/// `found` bytes are no signature of the algorithm `wanted`.
inline constexpr Cause not_raw_signature{"not-raw-signature"};
inline constexpr Cause algorithm_has_no_prehash{"algorithm-has-no-prehash"};  ///< `found`
inline constexpr Cause passphrase_would_be_lost{"passphrase-would-be-lost"};  ///< `found`
inline constexpr Cause no_new_passphrase{"no-new-passphrase"};
inline constexpr Cause signature_for_age{"signature-for-age"};
inline constexpr Cause signature_for_bouncy_castle{"signature-for-bouncy-castle"};
/// A setting that does not apply to `found`, such as "a signature".
inline constexpr Cause stray_public_only{"stray-public-only"};
inline constexpr Cause stray_add_protection{"stray-add-protection"};
inline constexpr Cause stray_remove_protection{"stray-remove-protection"};
inline constexpr Cause stray_passphrase_file{"stray-passphrase-file"};
inline constexpr Cause stray_new_passphrase_file{"stray-new-passphrase-file"};
inline constexpr Cause stray_public_key{"stray-public-key"};
inline constexpr Cause stray_prehash{"stray-prehash"};
/// Notices: the raw form cannot name the pre-hash `found`.
inline constexpr Cause raw_key_loses_prehash{"raw-key-loses-prehash"};
inline constexpr Cause raw_signature_loses_prehash{"raw-signature-loses-prehash"};
}  // namespace cause

/// Tells the input's form from its content. Throws Failure.
void convert_file(Runner& runner, const ConvertSettings& settings);

}  // namespace latcrypt
