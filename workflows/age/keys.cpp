#include "workflows/age/keys.h"

#include "formats/age/reader.h"
#include "formats/age/recipients_file.h"
#include "formats/age/unwrap.h"
#include "formats/encoding/text.h"
#include "workflows/io/input.h"
#include "workflows/keys/kind.h"
#include "workflows/keys/load.h"
#include "workflows/keys/research.h"

namespace latcrypt::workflows {
namespace {

namespace age = formats::age;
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
  return {path, "encrypting needs a public key, found " + std::string(found),
          is_secret ? "use the .pub file, or make one with 'latcrypt convert --public'"
                    : "use the public key file that keygen wrote"};
}

std::vector<age::Recipient> parse_recipients(const std::string& path, ByteView file) {
  if (auto keys = age::read_recipients_file(file)) {
    if (!keys->identities.empty()) {
      throw needs_public_key(path, "an age identity", true);
    }
    return std::move(keys->recipients);
  }
  const auto container = formats::open_container(file, Content::public_key);
  if (container.content == Content::public_key || container.content == Content::secret_key) {
    const formats::Key key = formats::read_key(container, {});
    require_encryption_key(path, key.public_key.algorithm());
    if (!key.secret_key) {
      return {key.public_key};
    }
  }
  throw needs_public_key(path, describe(container), formats::holds_key(container));
}

// An identity file that age has put under a passphrase.
SecretBytes open_identity_file(ByteView file, const std::function<ByteView()>& passphrase) {
  SecretBytes plain(file.size());
  age::Reader reader(age::source_of(file), file.size());
  if (!age::needs_passphrase(reader.header())) {
    throw formats::refusal("an age file for other keys", "a secret key",
                           "-k names the key, and the file to decrypt follows");
  }
  const age::PayloadKey key(age::unwrap_with_passphrase(reader.header(), passphrase()),
                            reader.nonce());
  formats::Bytes sealed(file.size());
  sealed.resize(reader.read(sealed));
  const age::PayloadKey::Output output = key.open({sealed, 0, true}, plain.data());
  if (output.fault) {
    throw formats::FormatError(*output.fault);
  }
  plain.resize(output.size);
  return plain;
}

std::vector<age::Identity> parse_identities(const std::string& path, SecretBytes file,
                                            const std::function<ByteView()>& passphrase) {
  const auto needs_secret_key = [&](std::string_view found) {
    return Failure(path, "decrypting needs a secret key, found " + std::string(found),
                   "use the secret key file that keygen wrote");
  };
  if (age::looks_like_file(file)) {
    file = open_identity_file(file, passphrase);
  }
  if (auto keys = age::read_key_list(file)) {
    if (keys->identities.empty()) {
      throw needs_secret_key("an age recipient");
    }
    return std::move(keys->identities);
  }
  const auto container = formats::open_container(file, Content::secret_key);
  if (formats::holds_key(container)) {
    const formats::Key key = formats::read_key(container, passphrase);
    require_encryption_key(path, key.public_key.algorithm());
    if (key.secret_key) {
      warn_if_research(key.public_key.algorithm());
      return {*key.secret_key};
    }
  }
  throw needs_secret_key(describe(container));
}

}  // namespace

std::vector<age::Recipient> load_recipients(const Arguments& arguments, Inputs& inputs) {
  std::vector<age::Recipient> recipients;
  const auto add = [&](const std::string& name, std::span<const age::Recipient> found) {
    for (const age::Recipient& recipient : found) {
      if (const auto* key = std::get_if<PublicKey>(&recipient)) {
        require_encryption_key(name, key->algorithm());
        warn_if_research(key->algorithm());
      }
      age::check_usable(recipient);
      recipients.push_back(recipient);
    }
  };
  const auto add_file = [&](const std::string& path, std::size_t limit) {
    File file = open_input(path);
    inputs.add(file);
    parsing(path, [&] { add(path, parse_recipients(path, read_all(file, limit))); });
  };
  for (const std::string& value : arguments.values(option::recipient)) {
    if (!is_typed_recipient(value)) {
      add_file(value, formats::limits::small_file);
      continue;
    }
    constexpr std::size_t shown = 20;
    const std::string name = value.substr(0, shown) + (value.size() > shown ? "..." : "");
    parsing(name, [&] {
      age::KeyList keys;
      keys.add(formats::trim(value));
      if (!keys.identities.empty()) {
        throw needs_public_key("", "an age identity", true);
      }
      add(name, keys.recipients);
    });
  }
  for (const std::string& path : arguments.values(option::recipients_file)) {
    add_file(path, formats::limits::recipients_file);
  }
  return recipients;
}

std::vector<age::Identity> load_identities(const Arguments& arguments, Passphrase* shared,
                                           Inputs& inputs) {
  std::vector<age::Identity> identities;
  for (const std::string& path : arguments.values(option::identity)) {
    Passphrase own(std::nullopt, inputs);
    const auto passphrase = [&] { return (shared != nullptr ? *shared : own).to_open(path); };
    const std::vector<age::Identity> found = parsing(
        path, [&] { return parse_identities(path, read_small_file(path, inputs), passphrase); });
    identities.insert(identities.end(), found.begin(), found.end());
  }
  return identities;
}

}  // namespace latcrypt::workflows
