// The keys that requests name: NAME.key and NAME.pub in one folder.
#pragma once

#include <memory>
#include <mutex>

#include "latcrypt/runner.h"
#include "workflows/jobs/cache.h"

namespace latcrypt::workflows {

struct NamedKey {
  const Algorithm* algorithm = nullptr;  // null if the key is unusable
  Reason fault{};                        // why
  SecretText base64{};                   // the raw key, as a request would carry it
  Prehash only_prehash = Prehash::none;
  formats::Bytes public_key{};
  std::string fingerprint{};  // in hex
};

class KeyFolder {
 public:
  // Without a folder, it refuses every name.
  KeyFolder(Runner& runner, std::optional<std::string> folder,
            const std::optional<std::string>& passphrase_file);

  // Reads the file every time, so a change shows at once, but decrypts and parses the same
  // contents only once. Any thread may call it. Throws Failure for a name that is not allowed.
  std::shared_ptr<const NamedKey> load(std::string_view name, bool secret);

 private:
  struct ParsedOnce {
    std::once_flag once;
    NamedKey key;
  };

  [[nodiscard]] NamedKey parse(ByteView file, bool secret) const;

  std::optional<std::string> folder_;
  std::optional<SecretBytes> passphrase_;
  Cache<std::shared_ptr<ParsedOnce>> parsed_files_{8192};  // of at most 12 KB each
};

}  // namespace latcrypt::workflows
