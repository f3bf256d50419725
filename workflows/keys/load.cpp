#include "workflows/keys/load.h"

#include <cerrno>

#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "formats/keys/key_file.h"
#include "workflows/io/failure.h"
#include "workflows/io/folders.h"
#include "workflows/io/input.h"
#include "workflows/keys/key_ring.h"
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
                             const AskPassphrase& passphrase, const std::string& purpose,
                             formats::KeyUse use, const Algorithm* for_raw) {
  return parsing(path, [&] {
    const auto container = formats::open_container(file, Content::secret_key);
    const auto readings = formats::read_key_readings(
        container, [&] { return ask_for(path, passphrase); }, use, for_raw);
    if (!readings.empty() && readings[0].secret_key) {
      const formats::Key& key = formats::only_reading(readings);
      return SigningKey{key.secret_key.value(), key.only_prehash, path};
    }
    throw Failure({.cause = cause::no_secret_key,
                   .file = path,
                   .found = readings.empty() ? describe(container) : "a public key",
                   .detail = purpose});
  });
}

VerifyingKey parse_verifying_key(const std::string& path, ByteView file,
                                 const std::string& purpose) {
  KeyRing ring(purpose, formats::KeyUse::any, nullptr);
  ring.add(path, file);
  return ring.only_key(path);
}

namespace {

// Its files, and not its folders. One that cannot be read costs a notice.
std::vector<VerifyingKey> keys_of_folder(Runner& runner, const std::string& path, KeyRing& ring) {
  std::set<std::string> files;
  File folder = open_folder(path);
  read_folder(folder, [&](std::string_view name, FileType /*type*/) {
    if (files.insert(join_path(path, name)); files.size() > KeyRing::most_members) {
      throw Failure({.cause = cause::too_many_keys,
                     .file = path,
                     .wanted = std::to_string(KeyRing::most_members)});
    }
  });
  for (const std::string& file : files) {
    try {
      if (const auto info = examine(file);
          !info || (info->type == FileType::regular && info->size <= formats::limits::small_file)) {
        ring.add(file, runner.inputs().read_small_file(file));
      }
    } catch (const Failure& failure) {
      runner.observer().notice(failure.reason());
    }
  }
  try {
    return ring.keys();
  } catch (const Failure&) {
    throw Failure({cause::no_key_in_folder, path});
  }
}

}  // namespace
}  // namespace workflows

using namespace workflows;

VerifyingKey::VerifyingKey(PublicKey public_key, Prehash prehash)
    : key(std::move(public_key)), only_prehash(prehash), fingerprint(formats::fingerprint(key)) {}

SigningKey read_signing_key(Runner& runner, const std::string& path,
                            const AskPassphrase& passphrase, const Algorithm* for_raw) {
  SigningKey loaded = parse_signing_key(path, runner.inputs().read_small_file(path), passphrase,
                                        "signing", formats::KeyUse::signatures, for_raw);
  require_signing_key(path, loaded.key.algorithm());
  notice_if_research(runner.observer(), loaded.key.algorithm());
  return loaded;
}

VerifyingKey read_verifying_key(Runner& runner, const std::string& path) {
  KeyRing ring("verifying", formats::KeyUse::signatures, nullptr);
  ring.add(path, runner.inputs().read_small_file(path));
  VerifyingKey loaded = ring.only_key(path);
  notice_if_research(runner.observer(), loaded.key.algorithm());
  return loaded;
}

std::vector<VerifyingKey> read_verifying_keys(Runner& runner, const std::string& path,
                                              const Algorithm* only) {
  KeyRing ring("verifying", formats::KeyUse::signatures, only);
  const auto info = path == "-" || names_variable(path) ? std::nullopt : examine(path);
  const bool is_folder = info && info->type == FileType::folder;
  if (!is_folder) {
    ring.add(path, runner.inputs().read_small_file(path));
  }
  const std::vector<VerifyingKey> keys =
      is_folder ? keys_of_folder(runner, path, ring) : ring.keys();
  for (const VerifyingKey& loaded : keys) {
    notice_if_research(runner.observer(), loaded.key.algorithm());
  }
  return keys;
}

Certificates read_certificates(Runner& runner, const std::string& path) {
  const SecretBytes file = runner.inputs().read_small_file(path);
  const auto containers = parsing(path, [&] { return formats::open_all(file); });
  Certificates found{.file = path};
  for (const formats::Container& container : containers) {
    if (container.content == Content::certificate) {
      found.der.push_back(formats::copy_of<formats::Bytes>(container.payload));
    }
  }
  if (found.der.empty()) {
    throw Failure({cause::no_certificate, path, describe(containers[0])});
  }
  KeyRing ring("signing", formats::KeyUse::signatures, nullptr);
  ring.add(path, file);
  found.algorithm = &ring.keys()[0].key.algorithm();
  return found;
}

SecretBytes read_passphrase(Runner& runner, const std::string& path) {
  if (path != "-" && !names_variable(path) && !examine(path)) {
    throw Failure({.cause = cause::no_passphrase_file, .error = errno});
  }
  const SecretText text = formats::decode_text(runner.inputs().read_small_file(path));
  std::string_view line = std::string_view(text).substr(0, text.find('\n'));
  line.remove_suffix(line.ends_with('\r') ? 1 : 0);
  return formats::copy_of<SecretBytes>(formats::bytes_of(line));
}

}  // namespace latcrypt
