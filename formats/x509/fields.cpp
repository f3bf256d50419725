#include "formats/x509/fields.h"

#include "formats/x509/name.h"

namespace latcrypt::formats::x509 {

using der::Reader;
using der::Tag;

ByteView read_name(Reader& in) {
  const ByteView name = in.contents(Tag::sequence);
  each_attribute(name, [](const Attribute& /*attribute*/) {});
  return name;
}

ByteView read_algorithm(Reader& in) {
  const ByteView identifier = in.contents(Tag::sequence);
  Reader parts(identifier);
  parts.contents(Tag::oid);
  if (!parts.empty()) {
    parts.any();
  }
  parts.finish();
  return identifier;
}

Signed read_signed(Reader& in) {
  const ByteView signed_part = in.element(Tag::sequence).whole;
  const ByteView algorithm = read_algorithm(in);
  const ByteView bits = in.contents(Tag::bit_string);
  return {signed_part, algorithm, !bits.empty() && bits[0] == 0 ? bits.subspan(1) : ByteView()};
}

std::string_view shortest_integer(ByteView contents) {
  while (contents.size() > 1 && contents[0] == (contents[1] < 0x80 ? 0 : 0xff)) {
    contents = contents.subspan(1);
  }
  return text_of(contents);
}

ByteView read_authority_key_id(Reader& value) {
  Reader in = value.sequence();
  return in.next_is(Tag::primitive_0) ? in.contents(Tag::primitive_0) : ByteView();
}

}  // namespace latcrypt::formats::x509
