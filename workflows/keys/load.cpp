#include "workflows/keys/load.h"

#include "workflows/io/input.h"
#include "workflows/keys/kind.h"
#include "workflows/keys/research.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/certificate.h"

namespace latcrypt::workflows {

using formats::Content;

SecretBytes read_small_file(const std::string& path, Inputs& inputs) {
  File file = open_input(path);
  inputs.add(file);
  return read_all(file, formats::limits::small_file);
}

SigningKey load_signing_key(const Arguments& arguments, Inputs& inputs) {
  const std::string& path = arguments.required(option::key);
  const SecretBytes file = read_small_file(path, inputs);
  Passphrase passphrase(arguments.value(option::passphrase_file), inputs);
  SigningKey loaded = parse_signing_key(
      path, file, [&] { return passphrase.to_open(path); }, "signing");
  require_signing_key(path, loaded.key.algorithm());
  warn_if_research(loaded.key.algorithm());
  return loaded;
}

SigningKey parse_signing_key(const std::string& path, ByteView file,
                             const std::function<ByteView()>& passphrase,
                             const std::string& purpose) {
  return parsing(path, [&] {
    const auto container = formats::open_container(file, Content::secret_key);
    if (formats::holds_key(container)) {
      const auto key = formats::read_key(container, passphrase);
      if (key.secret_key) {
        return SigningKey{*key.secret_key, key.only_prehash};
      }
    }
    throw Failure(path, purpose + " needs a secret key, found " + std::string(describe(container)),
                  "use the secret key file that keygen wrote");
  });
}

VerifyingKey load_verifying_key(const std::string& path, Inputs& inputs) {
  VerifyingKey loaded = parse_verifying_key(path, read_small_file(path, inputs), "verifying");
  require_signing_key(path, loaded.key.algorithm());
  warn_if_research(loaded.key.algorithm());
  return loaded;
}

VerifyingKey parse_verifying_key(const std::string& path, ByteView file,
                                 const std::string& purpose) {
  return parsing(path, [&] {
    const auto container = formats::open_container(file, Content::public_key);
    const bool certificate = container.content == Content::certificate;
    if (certificate || container.content == Content::public_key) {
      const auto key = certificate ? formats::x509::read_subject_key(
                                         formats::x509::read_certificate(container.payload).key)
                                   : formats::read_key(container, {});
      if (!key.secret_key) {
        return VerifyingKey{key.public_key, key.only_prehash, formats::fingerprint(key.public_key)};
      }
    }
    throw Failure(path, purpose + " needs a public key, found " + std::string(describe(container)),
                  formats::holds_key(container)
                      ? "use the .pub file, or make one with 'latcrypt convert --public --to pem'"
                      : "use the public key file that keygen wrote");
  });
}

}  // namespace latcrypt::workflows
