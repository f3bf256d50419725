// Making key pairs, and writing them to files.
#pragma once

#include <span>
#include <string>

#include "latcrypt/keys.h"

namespace latcrypt {

/// Of a key, a signature or a certificate. latcrypt(5) describes each.
enum class FileForm : std::uint8_t {
  pem,
  der,
  json,
  raw,
  age,            ///< for keys of mlkem768x25519
  bouncy_castle,  ///< PEM, with a secret key laid out as that library reads it
};

/// As `convert --to` spells it.
std::string_view name_of(FileForm form);

struct KeygenSettings {
  const Algorithm* algorithm = find_algorithm("ml-dsa-65");
  FileForm form = FileForm::pem;
  AskPassphrase passphrase{};  ///< if set, secret keys are encrypted, which needs PEM or DER
  bool allow_research = false;
  bool force = false;  ///< replace existing files
  /// For tests: makes the one pair, in place of Engine::generate.
  std::function<Status(Engine&, std::span<std::uint8_t> public_key,
                       std::span<std::uint8_t> secret_key)>
      test_pair{};
};

namespace cause {
inline constexpr Cause no_algorithm{"no-algorithm"};
inline constexpr Cause research_not_allowed{"research-not-allowed"};  ///< as for research_set
/// `found` is the kind of key that cannot have one, such as "an age key".
inline constexpr Cause passphrase_not_in_form{"passphrase-not-in-form"};
inline constexpr Cause empty_new_passphrase{"empty-new-passphrase"};
inline constexpr Cause no_age_form{"no-age-form"};  ///< `wanted`: the algorithm that has one
inline constexpr Cause test_pair_for_many{"test-pair-for-many"};
inline constexpr Cause not_generated{"not-generated"};  ///< the engine did not do the work
}  // namespace cause

/// Throws Failure for settings that do not go together. The calls below begin with this.
void check_keygen_settings(Runner& runner, const KeygenSettings& settings);

/// Writes NAME.key and NAME.pub: both or neither.
Fingerprint generate_key_pair(Runner& runner, const KeygenSettings& settings,
                              const std::string& name);
/// Writes INDEX.key and INDEX.pub for each pair, in a folder that is made if need be.
Tally generate_key_folder(Runner& runner, const KeygenSettings& settings, std::uint64_t count,
                          const std::string& folder, const OnVerdict& on_verdict = {});
/// Writes a line of JSON for each pair, whatever the form. The file is whole only once this
/// returns.
Tally generate_key_lines(Runner& runner, const KeygenSettings& settings, std::uint64_t count,
                         const std::string& path, const OnVerdict& on_verdict = {});

}  // namespace latcrypt
