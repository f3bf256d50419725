// Passphrases, from a file or from the terminal.
#pragma once

#include "cli/support/command.h"
#include "latcrypt/keys.h"

namespace latcrypt::cli {

namespace option {
inline constexpr Option passphrase{"", "--passphrase", "", "encrypt the secret key"};
inline constexpr Option passphrase_file{"", "--passphrase-file", "FILE",
                                        "take the passphrase from the first line of FILE"};
}  // namespace option

// Reads the file, if one is named, at once. Otherwise it asks, and only when it has to.
class Passphrase {
 public:
  Passphrase(const std::optional<std::string>& file, Runner& runner);

  // Of the existing key `key_name`.
  ByteView to_open(std::string_view key_name);
  // The same for a job to call. What is typed then serves that key alone.
  [[nodiscard]] AskPassphrase opening(const std::string& key_name) const;
  // For a key that is about to be written: never empty, and typed twice.
  ByteView to_protect();

 private:
  std::optional<SecretBytes> value_;
  std::string source_;
};

}  // namespace latcrypt::cli
