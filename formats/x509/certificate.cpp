#include "formats/x509/certificate.h"

#include "formats/error.h"

namespace latcrypt::formats::x509 {
namespace {

using der::Reader;
using der::Tag;

ByteView read_key(Reader& in) {
  const der::Element key = in.element(Tag::sequence);
  Reader parts(key.contents);
  read_algorithm(parts);
  parts.contents(Tag::bit_string);
  parts.finish();
  return key.whole;
}

// Notes the first fault rather than throwing it.
template <class Read>
void tolerating(Certificate& certificate, std::string_view field, const Read& read) {
  try {
    read();
  } catch (const FormatError& error) {
    if (certificate.fault.empty()) {
      certificate.fault.append(field).append(": ").append(error.what());
    }
  }
}

// `field` follows the reading, for the message.
void read_signed_part(Reader in, Certificate& out, std::string_view& field) {
  field = "version";
  if (in.next_is(Tag::constructed_0)) {
    Reader version(in.contents(Tag::constructed_0));
    const std::uint64_t number = version.integer();
    version.finish();
    if (number > 2) {
      throw refusal("the number " + std::to_string(number), "0 to 2");
    }
    out.version = number + 1;
  }
  field = "serial number";
  out.serial = in.contents(Tag::integer);
  if (out.serial.empty()) {
    throw refusal("an empty INTEGER", "a number");
  }
  field = "signature algorithm";
  if (!equal_vartime(read_algorithm(in), out.algorithm)) {
    throw refusal("one inside the signed part and another outside", "the same");
  }
  field = "issuer";
  out.issuer = read_name(in);
  field = "validity";
  Reader validity = in.sequence();
  tolerating(out, field, [&] {
    out.not_before = read_time(validity.any());
    out.not_after = read_time(validity.any());
    validity.finish();
  });
  field = "subject";
  out.subject = read_name(in);
  field = "subject key";
  out.key = read_key(in);
  field = "extensions";
  for (const Tag unique_id : {Tag::primitive_1, Tag::primitive_2}) {
    if (in.next_is(unique_id)) {
      in.any();
    }
  }
  if (in.next_is(Tag::constructed_3)) {
    const ByteView extensions = in.contents(Tag::constructed_3);
    tolerating(out, field, [&] {
      if (out.version != 3) {
        throw refusal("some in version " + std::to_string(out.version), "version 3");
      }
      read_extensions(extensions, out.extensions);
    });
  }
  in.finish();
}

}  // namespace

Certificate read_certificate(ByteView der) {
  Certificate certificate;
  certificate.der = der;
  std::string_view field = "certificate";
  try {
    Reader in = Reader::whole_sequence(der);
    const der::Element signed_part = in.element(Tag::sequence);
    certificate.signed_part = signed_part.whole;
    field = "signature algorithm";
    certificate.algorithm = read_algorithm(in);
    field = "signature";
    certificate.signature = in.bit_string();
    in.finish();
    read_signed_part(Reader(signed_part.contents), certificate, field);
  } catch (const FormatError& error) {
    throw FormatError(std::string(field).append(": ").append(error.what()), error.hint());
  }
  return certificate;
}

}  // namespace latcrypt::formats::x509
