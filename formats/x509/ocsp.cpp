// RFC 6960, section 4.2.1.
#include "formats/encoding/named_hash.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/revocation.h"

namespace latcrypt::formats::x509 {
namespace {

using der::Reader;
using der::Tag;

// Responders often give fractions of a second, which certificates must not.
Time read_ocsp_time(Reader& in) {
  constexpr std::size_t digits = 14;
  der::Element time = in.element(Tag::generalized_time);
  std::string text(text_of(time.contents));
  if (text.size() > digits + 2 && text[digits] == '.') {
    text.erase(digits, text.size() - digits - 1);
  }
  time.contents = bytes_of(text);
  return read_time(time);
}

// None that may be critical bears on the answer.
void pass_extensions(Reader& in, OcspResponse& response) {
  for (Reader list = optional_list(in, Tag::constructed_1); !list.empty();) {
    response.understood = !read_extension(list).critical && response.understood;
  }
  in.finish();
}

void read_answer(Reader in, OcspResponse& response) {
  OcspAnswer& answer = response.answers.emplace_back();
  Reader id = in.sequence();
  answer.hash = identify_hash(read_algorithm(id));
  answer.issuer_name_hash = id.octet_string();
  answer.issuer_key_hash = id.octet_string();
  answer.serial = shortest_integer(id.contents(Tag::integer));
  id.finish();
  answer.good = in.next_is(Tag::primitive_0);
  if (in.next_is(Tag::constructed_1)) {
    Reader revoked(in.contents(Tag::constructed_1));
    answer.revocation = {read_ocsp_time(revoked)};
    if (!revoked.empty()) {
      Reader reason(revoked.contents(Tag::constructed_0));
      const std::uint8_t code = read_reason(reason);
      answer.revocation->reason = code == remove_from_crl ? 0 : code;  // which only a CRL may say
    }
  } else {
    in.contents(answer.good ? Tag::primitive_0 : Tag::primitive_2);
  }
  answer.this_update = read_ocsp_time(in);
  if (in.next_is(Tag::constructed_0)) {
    Reader next(in.contents(Tag::constructed_0));
    answer.next_update = read_ocsp_time(next);
  }
  pass_extensions(in, response);
}

void read_response_data(Reader in, OcspResponse& response) {
  if (in.next_is(Tag::constructed_0) && Reader(in.contents(Tag::constructed_0)).integer() != 0) {
    throw refusal("a version past 1", "1");
  }
  if (in.next_is(Tag::constructed_1)) {
    Reader name(in.contents(Tag::constructed_1));
    response.responder_name = read_name(name);
  } else {
    response.responder_key_hash = Reader(in.contents(Tag::constructed_2)).octet_string();
  }
  read_ocsp_time(in);
  for (Reader answers = in.sequence(); !answers.empty();) {
    read_answer(answers.sequence(), response);
  }
  pass_extensions(in, response);
}

std::string hashed(const char* hash, ByteView bytes) {
  NamedHash state(hash);
  return std::string(text_of(state.start().update(bytes).finish()));
}

}  // namespace

OcspResponse read_ocsp_response(ByteView der) {
  Reader outer = Reader::whole_sequence(der);
  if (text_of(outer.contents(Tag::enumerated)) != std::string_view("\0", 1)) {
    throw refusal("a responder's refusal", "an answer");
  }
  Reader typed = Reader::whole_sequence(outer.contents(Tag::constructed_0));
  outer.finish();
  if (const std::string type = typed.oid(); type != "1.3.6.1.5.5.7.48.1.1") {
    throw refusal("a response of the type " + type, "a basic one");
  }
  Reader in = Reader::whole_sequence(typed.octet_string());
  typed.finish();
  OcspResponse response;
  static_cast<Signed&>(response) = read_signed(in);
  for (Reader list = optional_list(in, Tag::constructed_0); !list.empty();) {
    response.certificates.push_back(list.element(Tag::sequence).whole);
  }
  in.finish();
  read_response_data(Reader::whole_sequence(response.signed_part), response);
  return response;
}

std::string ocsp_name_hash(const char* hash, ByteView name) {
  der::Writer whole;
  whole.add(Tag::sequence, name);
  return hashed(hash, whole.take());
}

std::string ocsp_key_hash(const char* hash, ByteView spki) {
  Reader in = Reader::whole_sequence(spki);
  in.sequence();
  const ByteView bits = in.contents(Tag::bit_string);
  return hashed(hash, bits.subspan(bits.empty() ? 0 : 1));
}

}  // namespace latcrypt::formats::x509
