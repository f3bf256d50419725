#include "formats/keys/key_file.h"

#include "formats/age/keys.h"
#include "formats/age/reader.h"
#include "formats/encoding/pem.h"
#include "formats/encoding/saved_text.h"
#include "formats/error.h"
#include "formats/keys/encrypted_key.h"

namespace latcrypt::formats {

bool holds_key(const Container& container) {
  return container.content == Content::public_key || container.content == Content::secret_key ||
         container.content == Content::encrypted_key;
}

Key read_key(const Container& container, const std::function<ByteView()>& passphrase) {
  if (!holds_key(container)) {
    throw refusal(describe(container), "a key in PEM, DER or JSON");
  }
  if (container.encoding == Encoding::json) {
    return read_jwk(text_of(container.payload));
  }
  if (container.content == Content::encrypted_key) {
    const EncryptedKey encrypted(container.payload);
    return read_pkcs8(encrypted.decrypt(passphrase()));
  }
  return container.content == Content::public_key ? read_spki(container.payload)
                                                  : read_pkcs8(container.payload);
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
    return SecretText(text_of(secret ? key.secret_key : key.public_key));
  }
  Content content = secret ? Content::secret_key : Content::public_key;
  SecretBytes der = secret ? write_pkcs8(key) : write_spki(key);
  if (!passphrase.empty()) {
    content = Content::encrypted_key;
    der = encrypt_key(der, passphrase);
  }
  return encoding == Encoding::pem ? to_pem(pem_label(content), der) : SecretText(text_of(der));
}

std::string_view describe(const Container& container) {
  if (container.encoding != Encoding::raw) {
    return describe(container.content);
  }
  if (age::looks_like_file(container.payload)) {
    return "an age file";
  }
  const SecretText text = decode_text(container.payload);
  const std::string_view line = age::first_key_line(text);
  if (age::looks_like_key(line) && !line.starts_with("ssh-")) {
    return age::looks_like_identity(line) ? "an age identity" : "an age recipient";
  }
  return container.payload.empty() ? "an empty file" : describe(container.content);
}

}  // namespace latcrypt::formats
