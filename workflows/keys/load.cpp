#include "workflows/keys/load.h"

#include <cerrno>

#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "formats/keys/key_file.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/certificate.h"
#include "workflows/io/failure.h"
#include "workflows/io/input.h"
#include "workflows/keys/kind.h"
#include "workflows/keys/research.h"

namespace latcrypt {
namespace workflows {

using formats::Content;

ByteView ask_for(const std::string& path, const AskPassphrase& passphrase) {
  if (!passphrase) {
    throw Failure({cause::passphrase_needed, path});
  }
  return passphrase();
}

SigningKey parse_signing_key(const std::string& path, ByteView file,
                             const AskPassphrase& passphrase, const std::string& purpose) {
  return parsing(path, [&] {
    const auto container = formats::open_container(file, Content::secret_key);
    if (formats::holds_key(container)) {
      const auto key = formats::read_key(container, [&] { return ask_for(path, passphrase); });
      if (key.secret_key) {
        return SigningKey{*key.secret_key, key.only_prehash, path};
      }
    }
    throw Failure({.cause = cause::no_secret_key,
                   .file = path,
                   .found = std::string(describe(container)),
                   .detail = purpose});
  });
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
        return VerifyingKey(key.public_key, key.only_prehash);
      }
    }
    throw Failure({.cause = formats::holds_key(container) ? cause::secret_key_for_public
                                                          : cause::no_public_key,
                   .file = path,
                   .found = std::string(describe(container)),
                   .detail = purpose});
  });
}

}  // namespace workflows

using namespace workflows;

VerifyingKey::VerifyingKey(PublicKey public_key, Prehash prehash)
    : key(std::move(public_key)), only_prehash(prehash), fingerprint(formats::fingerprint(key)) {}

SigningKey read_signing_key(Runner& runner, const std::string& path,
                            const AskPassphrase& passphrase) {
  SigningKey loaded =
      parse_signing_key(path, runner.inputs().read_small_file(path), passphrase, "signing");
  require_signing_key(path, loaded.key.algorithm());
  notice_if_research(runner.observer(), loaded.key.algorithm());
  return loaded;
}

VerifyingKey read_verifying_key(Runner& runner, const std::string& path) {
  VerifyingKey loaded =
      parse_verifying_key(path, runner.inputs().read_small_file(path), "verifying");
  require_signing_key(path, loaded.key.algorithm());
  notice_if_research(runner.observer(), loaded.key.algorithm());
  return loaded;
}

SecretBytes read_passphrase(Runner& runner, const std::string& path) {
  if (path != "-" && !examine(path)) {
    throw Failure({.cause = cause::no_passphrase_file, .error = errno});
  }
  const SecretText text = formats::decode_text(runner.inputs().read_small_file(path));
  std::string_view line = std::string_view(text).substr(0, text.find('\n'));
  line.remove_suffix(line.ends_with('\r') ? 1 : 0);
  return formats::copy_of<SecretBytes>(formats::bytes_of(line));
}

}  // namespace latcrypt
