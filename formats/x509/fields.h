// What certificates, CRLs and OCSP responses have in common. Each reader throws FormatError.
#pragma once

#include "formats/encoding/der.h"
#include "formats/error.h"

namespace latcrypt::formats::x509 {

struct Signed {
  ByteView signed_part;  // with its tag and length
  ByteView algorithm;    // the contents of the signature's AlgorithmIdentifier
  ByteView signature;
};

// Each gives the contents of its SEQUENCE.
ByteView read_name(der::Reader& in);
ByteView read_algorithm(der::Reader& in);

// Of a CRL or a response. A signature with unused bits comes out empty, and so fits no key.
Signed read_signed(der::Reader& in);

// The contents of an INTEGER without the bytes that only pad it, so that equal numbers are equal.
std::string_view shortest_integer(ByteView contents);

// From the value of an authorityKeyIdentifier. Empty if it has none.
ByteView read_authority_key_id(der::Reader& value);

struct Extension {
  std::string_view oid;  // its contents
  bool critical;
  ByteView value;
};

inline Extension read_extension(der::Reader& list) {
  der::Reader in = list.sequence();
  const std::string_view oid = text_of(in.contents(der::Tag::oid));
  if (oid.empty()) {
    throw refusal("an empty OBJECT IDENTIFIER", "a proper one");
  }
  const bool critical = in.next_is(der::Tag::boolean) && in.boolean();
  const ByteView value = in.octet_string();
  in.finish();
  return {oid, critical, value};
}

// The list inside the field with that tag, or an empty one if another field is next.
inline der::Reader optional_list(der::Reader& in, der::Tag tag) {
  return in.next_is(tag) ? der::Reader::whole_sequence(in.contents(tag)) : der::Reader({});
}

}  // namespace latcrypt::formats::x509
