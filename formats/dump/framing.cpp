#include "formats/dump/framing.h"

#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats::dump {
namespace {

constexpr std::uint8_t integer = 0x02;
constexpr std::uint8_t sequence = 0x30;
constexpr std::uint8_t set_of = 0x31;
constexpr std::uint8_t field_0 = 0xa0;
constexpr std::uint8_t field_1 = 0xa1;
constexpr std::uint8_t constructed = 0x20;
constexpr std::string_view signed_data = "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02";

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
  if (size == 0 || (size != set.size() && !starts_certificate(set.subspan(size)))) {
    const std::size_t next = find_binary(set, 1, set.size());
    size = starts_certificate(set) ? doubtful_size(set, next) : next;
  }
  const ByteView certificate = set.first(size);
  set = set.subspan(size);
  return certificate;
}

}  // namespace

bool starts_certificate(ByteView bytes) {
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
  // Version 1 begins with the serial number and the algorithm.
  const Header serial = read_header(first);
  const std::size_t algorithm = serial.size + serial.length;
  return serial.tag == integer && serial.length <= 32 && first.size() > algorithm + 2 &&
         first[algorithm] == sequence && first[algorithm + 2] == 0x06;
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

std::vector<ByteView> read_bundle(ByteView bytes) {
  ByteView info = contents_of(take(bytes), sequence);
  take(info);  // the content type
  ByteView content = contents_of(take(info), field_0);
  ByteView fields = contents_of(take(content), sequence);
  for (int i = 0; i < 3; ++i) {
    take(fields);  // the version, the digest algorithms and what is signed
  }
  std::vector<ByteView> certificates;
  if (read_header(fields).tag == field_0) {
    for (ByteView set = contents_of(take(fields), field_0); !set.empty();) {
      certificates.push_back(take_certificate(set));
    }
  }
  // Lists of revocations and the signers follow. Anything else may be certificates gone astray.
  if (read_header(fields).tag == field_1) {
    take(fields);
  }
  if (!fields.empty() &&
      (read_header(fields).tag != set_of || element_size(fields) != fields.size())) {
    throw refusal("a PKCS#7 bundle with an unknown layout", "SignedData");
  }
  return certificates;
}

}  // namespace latcrypt::formats::dump
