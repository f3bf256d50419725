#include "formats/keys/key.h"

#include <sodium.h>

#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats {

using der::Tag;

namespace {

ByteView unwrap_public_key(const Algorithm& algorithm, ByteView bits) {
  const PublicKeyLayout layout = row_of(algorithm).public_layout;
  if (layout == PublicKeyLayout::raw || (layout == PublicKeyLayout::raw_or_octet_string &&
                                         bits.size() <= algorithm.public_key_size)) {
    return bits;
  }
  der::Reader in =
      layout == PublicKeyLayout::sequence ? der::Reader::whole_sequence(bits) : der::Reader(bits);
  const ByteView key = in.octet_string();
  in.finish();
  return key;
}

SecretBytes wrap_public_key(const KeyView& key) {
  der::Writer out;
  const PublicKeyLayout layout = row_of(*key.identifier.algorithm).public_layout;
  if (layout == PublicKeyLayout::octet_string) {
    out.octet_string(key.public_key);
  } else if (layout == PublicKeyLayout::sequence) {
    out.nest(Tag::sequence, [&] { out.octet_string(key.public_key); });
  } else {
    return copy_of<SecretBytes>(key.public_key);
  }
  return out.take();
}

}  // namespace

KeyView view_of(const Key& key) {
  return {{&key.public_key.algorithm(), key.only_prehash},
          key.public_key.bytes(),
          key.secret_key ? key.secret_key->bytes() : ByteView()};
}

Key read_spki(ByteView der) {
  der::Reader spki = der::Reader::whole_sequence(der);
  const KeyAlgorithm identifier = read_algorithm_identifier(spki);
  const ByteView bytes = unwrap_public_key(*identifier.algorithm, spki.bit_string());
  spki.finish();
  return {.public_key = PublicKey(*identifier.algorithm, bytes),
          .only_prehash = identifier.only_prehash};
}

SecretBytes write_spki(const KeyView& key) {
  der::Writer out;
  out.nest(Tag::sequence, [&] {
    write_algorithm_identifier(key.identifier, out);
    out.bit_string(wrap_public_key(key));
  });
  return out.take();
}

Key read_pkcs8(ByteView der) {
  der::Reader info = der::Reader::whole_sequence(der);
  const std::uint64_t version = info.integer();
  if (version > 1) {
    throw refusal("PKCS#8 version number " + std::to_string(version), "0 or 1");
  }
  const KeyAlgorithm identifier = read_algorithm_identifier(info);
  const Algorithm& algorithm = *identifier.algorithm;
  const auto [key, form] = row_of(algorithm).layout->read(algorithm, info.octet_string());
  if (info.next_is(Tag::constructed_0)) {
    info.contents(Tag::constructed_0);  // attributes, such as a friendly name
  }
  if (version == 1 && info.next_is(Tag::primitive_1)) {
    // Either as the SPKI holds it, or raw.
    const ByteView bits = info.bit_string(Tag::primitive_1);
    const bool raw = bits.size() == algorithm.public_key_size;
    require_own_public_key(key.public_key().bytes(),
                           raw ? bits : unwrap_public_key(algorithm, bits));
  }
  info.finish();
  return {key.public_key(), key, identifier.only_prehash, form};
}

SecretBytes write_pkcs8(const KeyView& key) {
  const Algorithm& algorithm = *key.identifier.algorithm;
  const PrivateKeyLayout& layout = *row_of(algorithm).layout;
  const auto write = key.for_bouncy_castle ? layout.write_bouncy_castle : layout.write;
  if (key.for_bouncy_castle && write == nullptr) {
    throw FormatError(std::string(algorithm.name) + " has no layout of Bouncy Castle's own",
                      "Bouncy Castle reads the ordinary PEM and DER");
  }
  der::Writer out;
  out.nest(Tag::sequence, [&] {
    out.integer(0);
    write_algorithm_identifier(key.identifier, out);
    if (write == nullptr) {
      out.octet_string(key.secret_key);
    } else {
      out.nest(Tag::octet_string, [&] { write(algorithm, key.secret_key, key.public_key, out); });
    }
  });
  return out.take();
}

// libsodium rather than libcrypto, whose start-up would cost more than signing a small file.
Fingerprint fingerprint(const Algorithm& algorithm, ByteView public_key) {
  const SecretBytes spki = write_spki({{&algorithm}, public_key});
  Fingerprint digest;
  crypto_hash_sha256(digest.data(), spki.data(), spki.size());
  return digest;
}

}  // namespace latcrypt::formats
