#include "workflows/age/keys.h"

#include "formats/age/reader.h"
#include "formats/age/recipients_file.h"
#include "formats/age/stanza.h"
#include "formats/container.h"
#include "formats/encoding/text.h"
#include "formats/keys/key_file.h"
#include "workflows/io/failure.h"
#include "workflows/io/input.h"
#include "workflows/keys/kind.h"
#include "workflows/keys/load.h"
#include "workflows/keys/research.h"

namespace latcrypt {

namespace age = formats::age;

struct Recipient::Key {
  age::RecipientKey value;
};

struct Identity::Key {
  age::IdentityKey value;
};

namespace workflows {

struct AgeKeyAccess {
  template <class Handle, class Value>
  static Handle handle_for(const Value& value) {
    Handle handle;
    handle.key_ = std::make_shared<typename Handle::Key>(typename Handle::Key{value});
    return handle;
  }

  template <class Handle>
  static auto values_of(std::span<const Handle> handles) {
    std::vector<decltype(Handle::Key::value)> values;
    values.reserve(handles.size());
    for (const Handle& handle : handles) {
      values.push_back(handle.key_->value);
    }
    return values;
  }
};

std::vector<age::RecipientKey> keys_of(std::span<const Recipient> recipients) {
  return AgeKeyAccess::values_of(recipients);
}

std::vector<age::IdentityKey> keys_of(std::span<const Identity> identities) {
  return AgeKeyAccess::values_of(identities);
}

namespace {

using formats::Content;

// A file cannot take the place of a whole recipient by having its name.
bool is_typed_recipient(const std::string& value) {
  constexpr std::size_t shortest = 62;
  const auto in_a_path = [](char c) { return c == '/' || c == '.'; };
  return age::looks_like_key(value) &&
         ((value.size() >= shortest && std::ranges::none_of(value, in_a_path)) ||
          (!examine(value) && (value.find('.') == value.npos || value.find(' ') != value.npos)));
}

Failure needs_public_key(const std::string& path, std::string_view found, bool is_secret) {
  return Failure({.cause = is_secret ? cause::secret_key_as_recipient : cause::no_public_key,
                  .file = path,
                  .found = std::string(found),
                  .detail = "encrypting"});
}

// `name` is for a refusal.
Recipient usable_recipient(const std::string& name, const age::RecipientKey& recipient) {
  if (const auto* key = std::get_if<PublicKey>(&recipient)) {
    require_encryption_key(name, key->algorithm());
  }
  parsing(name, [&] { age::check_usable(recipient); });
  return AgeKeyAccess::handle_for<Recipient>(recipient);
}

Recipient parse_recipient(const std::string& name, std::string_view text) {
  age::KeyList keys;
  parsing(name, [&] { keys.add(formats::trim(text)); });
  if (!keys.identities.empty()) {
    throw needs_public_key("", "an age identity", true);
  }
  return usable_recipient(name, keys.recipients.at(0));
}

std::vector<age::RecipientKey> parse_recipients(const std::string& path, ByteView file) {
  if (auto keys = age::read_recipients_file(file)) {
    if (!keys->identities.empty()) {
      throw needs_public_key(path, "an age identity", true);
    }
    return std::move(keys->recipients);
  }
  const auto container = formats::open_container(file, Content::public_key);
  // A signing key may have the size of a KEM's, and nobody could open what was encrypted to that.
  const auto readings =
      container.content == Content::encrypted_key || container.content == Content::key_store
          ? std::vector<formats::Key>()
          : formats::read_key_readings(container, {}, formats::KeyUse::any);
  if (!readings.empty() && readings[0].secret_key && container.encoding == formats::Encoding::raw) {
    throw needs_public_key(path, "a secret key", true);
  }
  if (!readings.empty()) {
    const formats::Key& key = formats::only_reading(readings);
    require_encryption_key(path, key.public_key.algorithm());
    if (!key.secret_key) {
      return {key.public_key};
    }
  }
  throw needs_public_key(path, describe(container), formats::holds_key(container));
}

std::vector<Recipient> read_recipients_within(Runner& runner, const std::string& path,
                                              std::size_t limit) {
  const SecretBytes contents = runner.inputs().read_small_file(path, limit);
  std::vector<Recipient> recipients;
  for (const age::RecipientKey& found :
       parsing(path, [&] { return parse_recipients(path, contents); })) {
    recipients.push_back(usable_recipient(path, found));
    if (const auto* key = std::get_if<PublicKey>(&found)) {
      notice_if_research(runner.observer(), key->algorithm());
    }
  }
  return recipients;
}

// An identity file that age has put under a passphrase.
SecretBytes open_identity_file(const std::string& path, ByteView file,
                               const AskPassphrase& passphrase) {
  SecretBytes plain(file.size());
  age::Reader reader(age::source_of(file), file.size());
  if (!age::needs_passphrase(reader.header())) {
    throw Failure({cause::age_file_as_identity, path});
  }
  const auto file_key = age::open_with_passphrase(reader.header(), passphrase());
  if (!file_key) {
    throw Failure({cause::wrong_age_passphrase, path});
  }
  const age::PayloadKey key(*file_key, reader.nonce());
  formats::Bytes sealed(file.size());
  sealed.resize(reader.read(sealed));
  const age::PayloadKey::Output output = key.open({sealed, 0, true}, plain.data());
  if (output.fault) {
    throw formats::FormatError(*output.fault);
  }
  plain.resize(output.size);
  return plain;
}

std::vector<age::IdentityKey> parse_identities(Observer& observer, const std::string& path,
                                               SecretBytes file, const AskPassphrase& passphrase) {
  const auto needs_secret_key = [&](std::string_view found) {
    return Failure({.cause = cause::no_secret_key,
                    .file = path,
                    .found = std::string(found),
                    .detail = "decrypting"});
  };
  if (age::looks_like_file(file)) {
    file = open_identity_file(path, file, passphrase);
  }
  if (auto keys = age::read_key_list(file, true)) {
    if (keys->identities.empty()) {
      age::read_key_list(file);  // which refuses a plugin's by name
      throw needs_secret_key("an age recipient");
    }
    if (keys->plugins != 0) {
      observer.notice({cause::plugin_identities, path, std::to_string(keys->plugins)});
    }
    return std::move(keys->identities);
  }
  const auto container = formats::open_container(file, Content::secret_key);
  // Of a raw key that fits several sets, the file's stanzas choose.
  std::vector<age::IdentityKey> identities;
  for (const formats::Key& key :
       formats::read_key_readings(container, passphrase, formats::KeyUse::encryption)) {
    require_encryption_key(path, key.public_key.algorithm());
    if (!key.secret_key) {
      throw needs_secret_key("a public key");
    }
    identities.emplace_back(*key.secret_key);
  }
  if (!identities.empty()) {
    return identities;
  }
  if (!container.foreign.empty()) {
    throw formats::foreign(container.foreign, "an identity of age's own, or a key of a KEM");
  }
  throw needs_secret_key(describe(container));
}

}  // namespace
}  // namespace workflows

using namespace workflows;

Recipient::Recipient(const PublicKey& key) : Recipient(usable_recipient("", key)) {}

Recipient Recipient::parse(std::string_view text) { return parse_recipient("", text); }

Identity::Identity(const SecretKey& key) : Identity(AgeKeyAccess::handle_for<Identity>(key)) {
  require_encryption_key("", key.algorithm());
}

std::vector<Recipient> read_recipients(Runner& runner, const std::string& path) {
  return read_recipients_within(runner, path, formats::limits::recipients_file);
}

std::vector<Recipient> resolve_recipients(Runner& runner, const std::string& word) {
  if (!is_typed_recipient(word)) {
    return read_recipients_within(runner, word, formats::limits::small_file);
  }
  constexpr std::size_t shown = 20;
  return {parse_recipient(word.substr(0, shown) + (word.size() > shown ? "..." : ""), word)};
}

std::vector<Identity> read_identities(Runner& runner, const std::string& path,
                                      const AskPassphrase& passphrase) {
  const auto parse = [&] {
    return parse_identities(runner.observer(), path, runner.inputs().read_small_file(path),
                            [&] { return ask_for(path, passphrase); });
  };
  std::vector<Identity> identities;
  for (const age::IdentityKey& found : parsing(path, parse)) {
    identities.push_back(AgeKeyAccess::handle_for<Identity>(found));
    if (const auto* key = std::get_if<SecretKey>(&found)) {
      notice_if_research(runner.observer(), key->algorithm());
    }
  }
  return identities;
}

}  // namespace latcrypt
