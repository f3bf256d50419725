#include "formats/dump/framing.h"

#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats::dump {
namespace {

constexpr std::uint8_t integer = 0x02;
constexpr std::uint8_t object_id = 0x06;
constexpr std::uint8_t sequence = 0x30;
constexpr std::uint8_t set_of = 0x31;
constexpr std::uint8_t field_0 = 0xa0;
constexpr std::uint8_t field_1 = 0xa1;
constexpr std::uint8_t constructed = 0x20;
constexpr std::string_view signed_data = "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02";
constexpr std::string_view basic_response = "\x06\x09\x2b\x06\x01\x05\x05\x07\x30\x01\x01";

// Of BER (X.690, section 8.1), unlike der::Reader, and without exceptions: most places that are
// tried hold no element at all.
struct Header {
  std::uint8_t tag = 0;
  std::size_t size = 0;  // 0 if there is no header here
  std::size_t length = 0;
  bool indefinite = false;
};

Header read_header(ByteView bytes) {
  if (bytes.size() < 2) {
    return {};
  }
  if (bytes[1] < 0x80) {
    return {bytes[0], 2, bytes[1]};
  }
  const std::size_t digits = bytes[1] & 0x7fU;
  if (digits > 4 || bytes.size() < 2 + digits || (digits == 0 && (bytes[0] & constructed) == 0)) {
    return {};
  }
  Header header{bytes[0], 2 + digits, 0, digits == 0};
  for (const std::uint8_t digit : bytes.subspan(2, digits)) {
    header.length = header.length << 8 | digit;
  }
  return header;
}

// Both give no more than there is.
ByteView inside(ByteView bytes) { return bytes.subspan(read_header(bytes).size); }
ByteView after_first(ByteView bytes) {
  return bytes.subspan(element_size(bytes).value_or(bytes.size()));
}

// Consumes an element.
ByteView take(ByteView& bytes) {
  const auto size = element_size(bytes);
  if (!size) {
    throw refusal("a PKCS#7 bundle that is cut or damaged", "a complete one");
  }
  const ByteView element = bytes.first(*size);
  bytes = bytes.subspan(*size);
  return element;
}

ByteView contents_of(ByteView element, std::uint8_t tag) {
  const Header header = read_header(element);
  if (header.tag != tag) {
    throw refusal("a PKCS#7 bundle with an unknown layout", "SignedData");
  }
  return element.subspan(header.size, element.size() - header.size - (header.indefinite ? 2 : 0));
}

// Whether a certificate's three parts fill it exactly.
bool is_framed(ByteView certificate) {
  ByteView rest = certificate.subspan(read_header(certificate).size);
  for (int i = 0; i < 3; ++i) {
    const auto size = element_size(rest);
    if (!size) {
      return false;
    }
    rest = rest.subspan(*size);
  }
  return rest.empty();
}

// Consumes a member of a bundle's set, and if that is damaged, all up to the next certificate.
ByteView take_certificate(ByteView& set) {
  std::size_t size = element_size(set).value_or(0);
  if (size == 0 || (size != set.size() && !starts_certificate_or_crl(set.subspan(size)))) {
    const std::size_t next = find_binary(set, 1, set.size());
    size = starts_certificate_or_crl(set) ? doubtful_size(set, next) : next;
  }
  const ByteView certificate = set.first(size);
  set = set.subspan(size);
  return certificate;
}

}  // namespace

bool starts_certificate_or_crl(ByteView bytes) {
  const Header outer = read_header(bytes);
  if (outer.tag != sequence || outer.length < 0x80) {
    return false;
  }
  const Header inner = read_header(bytes.subspan(outer.size));
  if (inner.tag != sequence || inner.indefinite || inner.length >= outer.length) {
    return false;
  }
  const ByteView first = bytes.subspan(outer.size + inner.size);
  if (text_of(first).starts_with("\xa0\x03\x02\x01")) {
    return true;
  }
  // Others begin with a serial number or a version, and the algorithm. A CRL of version 1 begins
  // with the algorithm and the issuer.
  const Header lead = read_header(first);
  const std::size_t second = lead.size + lead.length;
  if (first.size() <= second + 4 || second + 4 >= start_size - 12 || first[second] != sequence) {
    return false;
  }
  if (lead.tag == integer) {
    return lead.length <= 32 && first[second + 2] == object_id;
  }
  return lead.tag == sequence && first[lead.size] == object_id &&
         first[second + read_header(first.subspan(second, 4)).size] == set_of;
}

bool starts_response(ByteView bytes) {
  using namespace std::string_view_literals;
  const Header outer = read_header(bytes);
  const std::string_view rest = text_of(bytes.subspan(outer.size)).substr(0, 26);
  return outer.tag == sequence && rest.starts_with("\x0a\x01\x00\xa0"sv) &&
         rest.find(basic_response) != std::string_view::npos;
}

bool starts_binary(ByteView bytes) {
  return starts_certificate_or_crl(bytes) || starts_bundle(bytes) || starts_response(bytes);
}

// Where a certificate has its period of validity, a CRL has a time.
bool is_crl(ByteView bytes) {
  constexpr std::uint8_t utc_time = 0x17;
  constexpr std::uint8_t generalized_time = 0x18;
  ByteView fields = inside(inside(bytes));
  if (read_header(fields).tag == integer) {
    fields = after_first(fields);
  }
  if (read_header(fields).tag != sequence) {
    return false;
  }
  const std::uint8_t third = read_header(after_first(after_first(fields))).tag;
  return third == utc_time || third == generalized_time;
}

bool is_key_or_request(ByteView bytes) {
  using namespace std::string_view_literals;
  if (read_header(bytes).tag != sequence || element_size(bytes) != bytes.size()) {
    return false;
  }
  const ByteView first = inside(bytes);
  const ByteView innermost = inside(first);
  const ByteView second = after_first(first);
  const bool is_wrapped_key = read_header(innermost).tag == object_id && !second.empty() &&
                              read_header(second).tag != field_0 && after_first(second).empty();
  const bool is_request = text_of(innermost).starts_with("\x02\x01\x00"sv) &&
                          read_header(inside(after_first(innermost))).tag == set_of;
  return read_header(first).tag == integer || is_wrapped_key || is_request;
}

bool starts_bundle(ByteView bytes) {
  const Header outer = read_header(bytes);
  return outer.tag == sequence && text_of(bytes.subspan(outer.size)).starts_with(signed_data);
}

bool starts_next(ByteView bytes) {
  const std::string_view gap = text_of(bytes).substr(0, 8);
  bytes = bytes.subspan(std::min(gap.find_first_not_of(whitespace), gap.size()));
  return bytes.empty() || starts_binary(bytes) || text_of(bytes).starts_with("-----BEGIN ");
}

std::size_t find_binary(ByteView bytes, std::size_t from, std::size_t to) {
  const std::string_view text = text_of(bytes.first(to));
  std::size_t at = text.find(char{sequence}, from);
  while (at < to && !starts_binary(bytes.subspan(at))) {
    at = text.find(char{sequence}, at + 1);
  }
  return std::min(at, to);
}

std::optional<std::size_t> claimed_size(ByteView bytes) {
  const Header header = read_header(bytes);
  return header.size == 0 || header.indefinite ? std::nullopt
                                               : std::optional(header.size + header.length);
}

std::optional<std::size_t> element_size(ByteView bytes) {
  std::size_t size = 0;
  std::size_t open = 0;  // elements that wait for their two zero bytes
  do {
    const Header header = read_header(bytes.subspan(size));
    size += header.size + header.length;
    if (header.size == 0 || size > bytes.size() || open > limits::nesting) {
      return std::nullopt;
    }
    if (header.indefinite) {
      ++open;
    } else if (header.tag == 0 && open != 0) {
      --open;
    }
  } while (open != 0);
  return size;
}

std::size_t doubtful_size(ByteView bytes, std::size_t next) {
  const auto whole = element_size(bytes);
  return whole && *whole <= next && is_framed(bytes.first(*whole)) ? *whole : next;
}

Bundle read_bundle(ByteView bytes) {
  ByteView info = contents_of(take(bytes), sequence);
  take(info);  // the content type
  ByteView content = contents_of(take(info), field_0);
  ByteView fields = contents_of(take(content), sequence);
  take(fields);  // the version
  take(fields);  // the digest algorithms
  Bundle bundle;
  bundle.content = take(fields);
  if (read_header(fields).tag == field_0) {
    for (ByteView set = contents_of(take(fields), field_0); !set.empty();) {
      bundle.certificates.push_back(take_certificate(set));
    }
  }
  if (read_header(fields).tag == field_1) {
    for (ByteView set = contents_of(take(fields), field_1); !set.empty();) {
      const ByteView element = take(set);
      if (element[0] != field_1) {
        bundle.crls.push_back(element);
      } else if (const ByteView other = after_first(inside(element)); starts_response(other)) {
        bundle.ocsp_responses.push_back(other);
      }
    }
  }
  // The signers follow. Anything else may be certificates gone astray.
  if (!fields.empty() &&
      (read_header(fields).tag != set_of || element_size(fields) != fields.size())) {
    throw refusal("a PKCS#7 bundle with an unknown layout", "SignedData");
  }
  bundle.signers = fields;
  return bundle;
}

Signing read_signing(const Bundle& bundle) {
  ByteView content = contents_of(bundle.content, sequence);
  Signing signing{take(content), !content.empty(), {}};
  for (ByteView set = contents_of(bundle.signers, set_of); !set.empty();) {
    signing.signers.push_back(take(set));
  }
  return signing;
}

}  // namespace latcrypt::formats::dump
