// Encrypting and decrypting files, in the format of age.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "latcrypt/keys.h"
#include "latcrypt/paths.h"

namespace latcrypt {

namespace workflows {
struct AgeKeyAccess;
}

/// Whom a file is for: a public key of a KEM or of an encryption scheme, or one of age's classic
/// keys. Copies share their state.
class Recipient {
 public:
  /// Both throw Failure unless something can be encrypted to the key.
  explicit Recipient(const PublicKey& key);
  /// From age's spelling, "age1...".
  static Recipient parse(std::string_view text);

 private:
  friend struct workflows::AgeKeyAccess;
  struct Key;
  Recipient() = default;
  std::shared_ptr<const Key> key_;
};

/// What opens the files of one recipient. Its memory is wiped when the last copy goes.
class Identity {
 public:
  /// Throws Failure for a signing key.
  explicit Identity(const SecretKey& key);

 private:
  friend struct workflows::AgeKeyAccess;
  struct Key;
  Identity() = default;
  std::shared_ptr<const Key> key_;
};

/// The inputs, and where their outputs go. By default X is encrypted to X.age beside it, and X.age
/// decrypted to X. Such an output has its input's time, and its owner's executable bit.
struct AgeFiles {
  Paths paths{};
  std::optional<std::string> out{};      ///< for the one file; no folder is walked then
  std::optional<std::string> out_dir{};  ///< or a folder, which gets the inputs' tree
  bool force = false;                    ///< replace outputs that exist
  /// Sees `out` once it is open, before any input is read. What it throws ends the job.
  std::function<void(int descriptor)> on_out_opened{};
};

/// It takes either recipients or a passphrase.
struct EncryptSettings {
  AgeFiles files{};
  std::vector<Recipient> recipients{};
  AskPassphrase passphrase{};  ///< asked once, on any of the job's threads
  bool armor = false;          ///< write text
  /// Keep the outputs that are current, and replace those of an earlier version of their input. It
  /// does not go with `files.out`.
  bool update = false;
};

/// It takes at least one of the three ways to open a file.
struct DecryptSettings {
  AgeFiles files{};
  std::vector<Identity> identities{};
  std::optional<ByteView> passphrase{};
  /// Only if there is neither of those. It is asked once, on any of the job's threads, and a
  /// Failure from it goes to each file that is under a passphrase.
  AskPassphrase ask{};
};

namespace cause {
/// A notice: `found` identities of the file need plugins of age, and are passed over.
inline constexpr Cause plugin_identities{"plugin-identities"};
/// `found` is what was given.
inline constexpr Cause secret_key_as_recipient{"secret-key-as-recipient"};
/// In place of an identity, an age file that is not under a passphrase.
inline constexpr Cause age_file_as_identity{"age-file-as-identity"};
/// The weakest recipient would open the file. For the first, `wanted` is the usual algorithm.
inline constexpr Cause classic_among_recipients{"classic-among-recipients"};
inline constexpr Cause research_among_recipients{"research-among-recipients"};
/// `detail` lists the types of the file's stanzas.
inline constexpr Cause identity_needed{"identity-needed"};
inline constexpr Cause for_other_keys{"for-other-keys"};
inline constexpr Cause under_passphrase{"under-passphrase"};
inline constexpr Cause wrong_age_passphrase{"wrong-age-passphrase"};
inline constexpr Cause no_age_suffix{"no-age-suffix"};  ///< so its output has no name
inline constexpr Cause two_inputs_one_output{"two-inputs-one-output"};
inline constexpr Cause link_leaves_out_dir{"link-leaves-out-dir"};
inline constexpr Cause not_own_age_file{"not-own-age-file"};  ///< an output that exists
/// In Tally::passed_over.
inline constexpr Cause named_as_age_file{"named-as-age-file"};
inline constexpr Cause not_named_as_age_file{"not-named-as-age-file"};
/// Notices about the outputs' file system. Without stamps, `update` can keep nothing.
inline constexpr Cause times_not_kept{"times-not-kept"};
inline constexpr Cause stamps_not_kept{"stamps-not-kept"};
}  // namespace cause

/// These throw Failure. The file is a public key in any form, or a list of recipients.
std::vector<Recipient> read_recipients(Runner& runner, const std::string& path);
/// For a word from a user, which is either a recipient's text or the name of a small such file.
std::vector<Recipient> resolve_recipients(Runner& runner, const std::string& word);
/// From a secret key in any form, or an identity file of age.
std::vector<Identity> read_identities(Runner& runner, const std::string& path,
                                      const AskPassphrase& passphrase = {});

/// No verdict is ok until its output is on the disk.
Tally encrypt_files(Runner& runner, const EncryptSettings& settings,
                    const OnVerdict& on_verdict = {});
/// Plaintext is private to its owner. A file that fails leaves no output, but a stream has had the
/// authentic part before the fault.
Tally decrypt_files(Runner& runner, const DecryptSettings& settings,
                    const OnVerdict& on_verdict = {});

}  // namespace latcrypt
