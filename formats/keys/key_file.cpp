#include "formats/keys/key_file.h"

#include "formats/age/keys.h"
#include "formats/age/reader.h"
#include "formats/encoding/pem.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/keys/encrypted_key.h"
#include "formats/keys/pkcs12.h"
#include "latcrypt/key_parts.h"

namespace latcrypt::formats {

namespace {

// Keys of other kinds are passed over.
Key only_key_of_store(ByteView store, const std::function<ByteView()>& passphrase) {
  const std::vector<SecretBytes> all = pkcs12::read_keys(store, passphrase);
  std::vector<Key> ours;
  for (const SecretBytes& pkcs8 : all) {
    try {
      ours.push_back(read_pkcs8(pkcs8));
    } catch (const ForeignError&) {
      if (ours.empty() && &pkcs8 == &all.back()) {
        throw;
      }
    }
  }
  if (ours.size() != 1) {
    throw refusal("a PKCS#12 file with " + counted(ours.size(), "secret key"), "one");
  }
  return ours[0];
}

}  // namespace

bool holds_key(const Container& container) {
  return container.content == Content::public_key || container.content == Content::secret_key ||
         container.content == Content::encrypted_key || container.content == Content::key_store;
}

Key read_key(const Container& container, const std::function<ByteView()>& passphrase) {
  if (!holds_key(container)) {
    throw refusal(describe(container), "a key in PEM, DER or JSON");
  }
  if (container.encoding == Encoding::json) {
    return read_jwk(text_of(container.payload));
  }
  if (container.content == Content::key_store) {
    return only_key_of_store(container.payload, passphrase);
  }
  if (container.content == Content::encrypted_key) {
    const EncryptedKey encrypted(container.payload);
    return read_pkcs8(encrypted.decrypt(passphrase()));
  }
  return container.content == Content::public_key ? read_spki(container.payload)
                                                  : read_pkcs8(container.payload);
}

std::vector<Key> read_key_readings(const Container& container,
                                   const std::function<ByteView()>& passphrase, KeyUse use,
                                   const Algorithm* for_raw) {
  // Random bytes can begin like DER, but no key in DER is as short as the raw one inside it.
  if (for_raw != nullptr &&
      (container.encoding == Encoding::raw || container.encoding == Encoding::der)) {
    if (auto key = read_raw_key(*for_raw, container.payload)) {
      return {std::move(*key)};
    }
  }
  if (holds_key(container)) {
    return {read_key(container, passphrase)};
  }
  return container.encoding == Encoding::raw && container.foreign.empty()
             ? raw_key_readings(container.payload, use)
             : std::vector<Key>();
}

SecretText write_key(const KeyView& key, Encoding encoding, ByteView passphrase) {
  const bool secret = !key.secret_key.empty();
  const bool can_encrypt = secret && (encoding == Encoding::pem || encoding == Encoding::der);
  if (!passphrase.empty() && !can_encrypt) {
    throw Error("only a secret key in PEM or DER can have a passphrase");
  }
  if (encoding == Encoding::json) {
    return write_jwk(key);
  }
  if (encoding == Encoding::raw) {
    return SecretText(text_of(!secret ? key.public_key
                              : key.identifier.algorithm->is_composite
                                  ? own_part(*key.identifier.algorithm, key.secret_key)
                                  : key.secret_key));
  }
  Content content = secret ? Content::secret_key : Content::public_key;
  SecretBytes der = secret ? write_pkcs8(key) : write_spki(key);
  if (!passphrase.empty()) {
    content = Content::encrypted_key;
    der = encrypt_key(der, passphrase);
  }
  return encoding == Encoding::pem ? to_pem(pem_label(content), der) : SecretText(text_of(der));
}

std::string describe(const Container& container) {
  if (!container.foreign.empty()) {
    return container.foreign;
  }
  if (container.encoding != Encoding::raw) {
    return std::string(describe(container.content));
  }
  if (age::looks_like_file(container.payload)) {
    return "an age file";
  }
  const SecretText text = decode_text(container.payload);
  const std::string_view line = age::first_key_line(text);
  if (age::looks_like_key(line)) {
    return age::looks_like_identity(line) ? "an age identity" : "an age recipient";
  }
  if (container.wrapped) {
    return counted(container.payload.size(), "encoded byte") + " in no known format";
  }
  return container.payload.empty() ? "an empty file" : std::string(describe(container.content));
}

}  // namespace latcrypt::formats
