#include "formats/age/keys.h"

#include <sodium.h>

#include "formats/age/bech32.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/wrapping.h"

namespace latcrypt::formats::age {
namespace {

struct Prefixes {
  std::string_view recipient;
  std::string_view identity;
};
constexpr Prefixes classic{"age1", "AGE-SECRET-KEY-1"};
constexpr Prefixes hybrid{"age1pq1", "AGE-SECRET-KEY-PQ-1"};

SecretBytes decode(std::string_view prefix, std::string_view text, std::size_t size) {
  auto bytes = from_bech32(prefix, text);
  if (!bytes || bytes->size() != size) {
    throw refusal("a damaged age key",
                  std::string(prefix) + "... with the right length and checksum",
                  "copy the whole key again, on one line");
  }
  return std::move(*bytes);
}

// The identity goes under a comment that gives its recipient, as age-keygen writes it.
SecretText encode(const Prefixes& prefixes, ByteView public_key, ByteView secret_key = {}) {
  SecretText recipient = to_bech32(prefixes.recipient, public_key) + '\n';
  if (secret_key.empty()) {
    return recipient;
  }
  return "# public key: " + recipient + to_bech32(prefixes.identity, secret_key) + '\n';
}

SecretText encode(const RecipientKey& recipient, ByteView secret_key = {}) {
  const auto* key = std::get_if<PublicKey>(&recipient);
  return key != nullptr ? write_key({{&key->algorithm()}, key->bytes(), secret_key})
                        : encode(classic, std::get<X25519Point>(recipient), secret_key);
}

// Consumes lines up to the next that is neither blank nor a comment, and counts them.
std::string_view take_key_line(std::string_view& text, std::size_t& number) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = trim(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    ++number;
    if (!line.empty() && !line.starts_with('#')) {
      return line;
    }
  }
  return {};
}

}  // namespace

X25519Identity::X25519Identity(ByteView secret) {
  std::copy_n(secret.begin(), scalar.size(), scalar.begin());
  crypto_scalarmult_base(point.data(), scalar.data());
}

RecipientKey recipient_of(const IdentityKey& identity) {
  const auto* key = std::get_if<SecretKey>(&identity);
  return key != nullptr ? RecipientKey(key->public_key())
                        : RecipientKey(std::get<X25519Identity>(identity).point);
}

std::string_view algorithm_name(const RecipientKey& recipient) {
  const auto* key = std::get_if<PublicKey>(&recipient);
  return key != nullptr ? key->algorithm().name : "x25519";
}

void check_usable(const RecipientKey& recipient) {
  const auto* key = std::get_if<PublicKey>(&recipient);
  if (key != nullptr && key->algorithm().name != hybrid_name) {
    return;
  }
  X25519Point product{};
  const ByteView point =
      key != nullptr ? key->bytes().last(product.size()) : std::get<X25519Point>(recipient);
  // Every scalar is a multiple of the cofactor, so any one sends a point of low order to zero.
  const X25519Point scalar{};
  if (crypto_scalarmult(product.data(), scalar.data(), point.data()) != 0) {
    throw refusal("an X25519 point of low order", "a public key", "ask for the key again");
  }
}

bool looks_like_identity(std::string_view text) {
  return text.starts_with("AGE-SECRET-KEY-") || text.starts_with("AGE-PLUGIN-");
}

bool looks_like_key(std::string_view text) {
  return text.starts_with(classic.recipient) || looks_like_identity(text) ||
         text.starts_with("ssh-");
}

void KeyList::add(std::string_view text) {
  const auto is_classic_recipient = [&] {  // the separator is the last "1"
    return text.starts_with(classic.recipient) && text.rfind('1') + 1 == classic.recipient.size();
  };
  if (text.starts_with(hybrid.identity)) {
    const Algorithm& kem = algorithm_from_name(hybrid_name);
    identities.emplace_back(SecretKey(kem, decode(hybrid.identity, text, kem.secret_key_size)));
  } else if (text.starts_with(hybrid.recipient)) {
    const Algorithm& kem = algorithm_from_name(hybrid_name);
    recipients.emplace_back(PublicKey(kem, decode(hybrid.recipient, text, kem.public_key_size)));
  } else if (text.starts_with(classic.identity)) {
    identities.emplace_back(X25519Identity(decode(classic.identity, text, sizeof(X25519Point))));
  } else if (is_classic_recipient()) {
    X25519Point point{};
    std::ranges::copy(decode(classic.recipient, text, point.size()), point.begin());
    recipients.emplace_back(point);
  } else if (looks_like_key(text)) {
    throw foreign(text.starts_with("ssh-") ? "an SSH key" : "a key for an age plugin",
                  "one of age's own", "latcrypt takes neither SSH keys nor plugins");
  } else {
    throw refusal("other text", "an age key, or a comment that begins with #");
  }
}

Key KeyList::only_key() const {
  if (const std::size_t count = recipients.size() + identities.size(); count != 1) {
    throw refusal(counted(count, "age key"), "one", "put each in a file of its own");
  }
  const RecipientKey recipient = identities.empty() ? recipients[0] : recipient_of(identities[0]);
  const auto* public_key = std::get_if<PublicKey>(&recipient);
  if (public_key == nullptr) {
    throw refusal("a classic age key", "an algorithm that latcrypt has",
                  "an X25519 key has only age's form, which encrypt and decrypt take");
  }
  if (identities.empty()) {
    return {*public_key};
  }
  return {*public_key, std::get<SecretKey>(identities[0]), Prehash::none, "seed"};
}

void for_each_key_line(std::string_view text, const std::function<void(std::string_view)>& take) {
  std::size_t number = 0;
  for (std::string_view line; !(line = take_key_line(text, number)).empty();) {
    try {
      take(line);
    } catch (const Error& error) {
      const auto* known = dynamic_cast<const FormatError*>(&error);
      const FormatError placed("line " + std::to_string(number) + ": " + error.what(),
                               known != nullptr ? known->hint() : "");
      if (dynamic_cast<const ForeignError*>(&error) != nullptr) {
        throw ForeignError(placed.what(), placed.hint());
      }
      throw FormatError(placed);
    }
  }
}

std::string_view first_key_line(std::string_view text) {
  std::size_t number = 0;
  return take_key_line(text, number);
}

std::optional<KeyList> read_key_list(ByteView file, bool pass_over_plugins) {
  const SecretText text = decode_text(unwrapped(file));
  if (!looks_like_key(first_key_line(text))) {
    return std::nullopt;
  }
  KeyList keys;
  for_each_key_line(text, [&](std::string_view line) {
    if (pass_over_plugins && line.starts_with("AGE-PLUGIN-")) {
      ++keys.plugins;
    } else {
      keys.add(line);
    }
  });
  return keys;
}

SecretText write_key_list(const KeyList& keys, bool secret) {
  if (secret && !keys.recipients.empty()) {
    throw refusal("both identities and recipients", "one kind", "put them in separate files");
  }
  SecretText text;
  for (const IdentityKey& identity : keys.identities) {
    const auto* key = std::get_if<SecretKey>(&identity);
    const ByteView bytes =
        key != nullptr ? key->bytes() : std::get<X25519Identity>(identity).scalar;
    text += encode(recipient_of(identity), secret ? bytes : ByteView());
  }
  for (const RecipientKey& recipient : keys.recipients) {
    text += encode(recipient);
  }
  return text;
}

SecretText write_key(const KeyView& key) {
  if (const std::string_view name = key.identifier.algorithm->name; name != hybrid_name) {
    throw FormatError(
        "age's form is for " + std::string(hybrid_name) + " only, found " + std::string(name),
        "use PEM, DER or JSON");
  }
  return encode(hybrid, key.public_key, key.secret_key);
}

}  // namespace latcrypt::formats::age
