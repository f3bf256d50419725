// Certificates stand in the clear in a Java store. Its last 20 bytes, a checksum under its
// password, are not checked.
#include "formats/dump/cursor.h"
#include "formats/dump/stores.h"

namespace latcrypt::formats::dump {
namespace {

constexpr std::size_t checksum_size = 20;

void take_stored_certificate(Cursor& in, RecordWriter& out) {
  const std::size_t size = in.number(4);
  out.at_byte(in.offset());
  out.binary(in.take(size));
}

// A secret key is a serialized object, which gives no length. So from there on, certificates are
// found by the name of their type. A whole store ends, before its checksum, in a certificate or in
// the name of the cipher that sealed a key.
void search_for_certificates(ByteView store, Cursor& in, RecordWriter& out) {
  constexpr std::string_view type{"\0\5X.509", 7};
  for (std::size_t at = 0; (at = text_of(store).find(type, in.offset())) < store.size();) {
    in.take(at + type.size() - in.offset());
    take_stored_certificate(in, out);
  }
  const std::string_view rest = text_of(store).substr(in.offset());
  in.take(checksum_size);
  if (!in.empty() && !rest.substr(0, rest.size() - checksum_size).ends_with("AndTripleDES")) {
    throw in.damage();
  }
}

}  // namespace

bool starts_java_store(ByteView head) {
  return text_of(head).starts_with("\xfe\xed\xfe\xed") ||
         text_of(head).starts_with("\xce\xce\xce\xce");
}

void read_java_store(ByteView store, RecordWriter& out) {
  enum : std::uint8_t { private_key = 1, trusted_certificate, secret_key };
  Cursor in(store, "a Java store");
  in.take(4);
  const bool names_types = in.number(4) >= 2;
  for (std::size_t entries = in.number(4); entries != 0; --entries) {
    const std::size_t kind = in.number(4);
    in.string(2);  // the alias
    in.take(8);    // the date
    std::size_t count = 1;
    if (kind == secret_key) {
      search_for_certificates(store, in, out);
      return;
    }
    if (kind == private_key) {
      in.string(4);
      count = in.number(4);
    } else if (kind != trusted_certificate) {
      throw in.damage();
    }
    for (; count != 0; --count) {
      in.string(names_types ? 2 : 0);
      take_stored_certificate(in, out);
    }
  }
  in.take(checksum_size);
  if (!in.empty()) {
    throw refusal("more data after a Java store", "none");
  }
}

}  // namespace latcrypt::formats::dump
