// What keygen and batch keygen share.
#pragma once

#include "cli/support/passphrase.h"
#include "formats/keys/key_file.h"

namespace latcrypt::workflows {

namespace option {
inline constexpr Option key_format{"", "--format", "pem|json|der|age", "default: pem"};
inline constexpr Option seed{"", "--seed", "HEX", "derive the key from a seed; for tests only"};
inline constexpr Option allow_research{"", "--allow-research", "",
                                       "allow a research, weak or insecure set"};
}  // namespace option

// `own`, followed by the options of both commands.
std::vector<Option> with_keygen_options(std::vector<Option> own);

class KeyMaker {
 public:
  explicit KeyMaker(const Arguments& arguments);

  // Asks for the passphrase, if one is wanted. Call it before `write`.
  void obtain_passphrase();
  // Throws now what writing NAME.key and NAME.pub would be refused for.
  void check_names(const std::string& name) const;

  struct Pairs {
    formats::Bytes public_keys;
    SecretBytes secret_keys;
  };
  Pairs generate(Engine& engine, std::size_t count) const;
  [[nodiscard]] formats::KeyView view(const Pairs& pairs, std::size_t i) const;

  // NAME.key and NAME.pub: both or neither.
  void write(const formats::KeyView& key, const std::string& name) const;

  [[nodiscard]] bool encrypts() const { return encrypts_; }
  [[nodiscard]] OutputRules rules(bool secret) const;

 private:
  [[nodiscard]] SecretText encode(const formats::KeyView& key, ByteView passphrase) const;

  const Algorithm* algorithm_;
  std::string format_;
  bool force_;
  bool encrypts_;
  std::optional<SecretBytes> seed_;
  Inputs inputs_;
  Passphrase source_;
  ByteView passphrase_;
};

}  // namespace latcrypt::workflows
