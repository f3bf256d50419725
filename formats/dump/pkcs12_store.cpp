// The certificates and CRLs of a PKCS#12 file.
#include "formats/dump/stores.h"
#include "formats/keys/pkcs12.h"

namespace latcrypt::formats::dump {

// Version 3, and then content of the type data.
bool starts_pkcs12(ByteView head) {
  const std::string_view text = text_of(head).substr(0, 26);
  return text.starts_with('\x30') && text.find("\x02\x01\x03\x30") <= 6 &&
         text.find("\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x01") != std::string_view::npos;
}

void read_pkcs12(ByteView store, std::optional<ByteView> passphrase, RecordWriter& out) {
  pkcs12::each_certificate_and_crl(store, passphrase, [&](ByteView der, bool is_crl) {
    if (is_crl) {
      out.aside(Role::crl, der);
    } else {
      out.certificate(der);
    }
  });
}

}  // namespace latcrypt::formats::dump
