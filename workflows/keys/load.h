// Loading the keys that a command names.
#pragma once

#include "cli/support/passphrase.h"
#include "formats/keys/key_file.h"

namespace latcrypt::workflows {

namespace option {
inline constexpr Option key{"-k", "--key", "KEY", "the secret key"};
inline constexpr Option public_key{"-p", "--public-key", "PUB",
                                   "a public key or a certificate; may be repeated", true};
}  // namespace option

struct SigningKey {
  SecretKey key;
  Prehash only_prehash;
};

struct VerifyingKey {
  PublicKey key;
  Prehash only_prehash;
  formats::Fingerprint fingerprint;
};

// From the contents of the file `path`. These also take the keys of KEMs. A refusal says that
// `purpose` needs the other half of the pair.
SigningKey parse_signing_key(const std::string& path, ByteView file,
                             const std::function<ByteView()>& passphrase,
                             const std::string& purpose);
VerifyingKey parse_verifying_key(const std::string& path, ByteView file,
                                 const std::string& purpose);

// Each of these adds the files that it reads to `inputs`.
SecretBytes read_small_file(const std::string& path, Inputs& inputs);
SigningKey load_signing_key(const Arguments& arguments, Inputs& inputs);
VerifyingKey load_verifying_key(const std::string& path, Inputs& inputs);

}  // namespace latcrypt::workflows
