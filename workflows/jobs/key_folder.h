// The keys that requests name: NAME.key and NAME.pub in the folder of --keys.
#pragma once

#include <memory>
#include <mutex>

#include "cli/support/passphrase.h"
#include "workflows/jobs/cache.h"

namespace latcrypt::workflows {

namespace option {
inline constexpr Option keys{"", "--keys", "DIR",
                             "where \"key\":\"NAME\" finds NAME.key and NAME.pub"};
}  // namespace option

struct NamedKey {
  const Algorithm* algorithm = nullptr;  // null if the key is unusable
  SecretText base64;                     // the raw key, as a request would carry it
  std::string fault;                     // why it is unusable
};

class KeyFolder {
 public:
  explicit KeyFolder(const Arguments& arguments);

  // Reads the file every time, so a change shows at once, but decrypts and parses the same
  // contents only once. Any thread may call it. Throws Error for a name that is not allowed.
  std::shared_ptr<const NamedKey> load(std::string_view name, bool secret);

 private:
  struct Entry {
    std::once_flag parsed;
    NamedKey key;
  };

  [[nodiscard]] NamedKey parse(ByteView file, bool secret) const;

  std::optional<std::string> folder_;
  std::optional<SecretBytes> passphrase_;
  Cache<std::shared_ptr<Entry>> entries_{8192};  // of at most 7 KB each
};

}  // namespace latcrypt::workflows
