#include "formats/encoding/der.h"

#include "formats/encoding/text.h"
#include "formats/encoding/utf8.h"
#include "formats/error.h"

namespace latcrypt::formats::der {
namespace {

// Wide enough for the UUID arcs of ITU-T X.667.
__extension__ using Arc = unsigned __int128;

constexpr std::size_t longest_oid = 128;

// A tag is named only if we know it: where a key is misread, the byte may belong to a secret.
std::string_view describe(Tag tag) {
  switch (tag) {
    case Tag::integer:
      return "an INTEGER";
    case Tag::bit_string:
      return "a BIT STRING";
    case Tag::octet_string:
      return "an OCTET STRING";
    case Tag::null:
      return "a NULL";
    case Tag::oid:
      return "an OBJECT IDENTIFIER";
    case Tag::utf8_string:
      return "a UTF8String";
    case Tag::sequence:
      return "a SEQUENCE";
    case Tag::set:
      return "a SET";
    default:
      return "another DER element";
  }
}

FormatError cut_short() {
  return refusal("DER that is cut short", "a complete element",
                 "the file is damaged; fetch or copy it again");
}

std::string decimal(Arc arc) {
  std::string digits;
  do {
    digits.insert(digits.begin(), static_cast<char>('0' + static_cast<int>(arc % 10)));
    arc /= 10;
  } while (arc != 0);
  return digits;
}

Arc take_arc(std::string_view& dotted) {
  const std::string_view digits = dotted.substr(0, dotted.find('.'));
  dotted.remove_prefix(std::min(dotted.size(), digits.size() + 1));
  Arc arc = 0;
  for (const char digit : digits) {
    arc = arc * 10 + static_cast<unsigned>(digit - '0');
  }
  return arc;
}

// X.690, 8.19.2: base 128, with the top bit set on all but the last byte.
void append_arc(Arc arc, SecretBytes& out) {
  const auto start = static_cast<std::ptrdiff_t>(out.size());
  out.push_back(static_cast<std::uint8_t>(arc & 0x7f));
  while ((arc >>= 7) != 0) {
    out.insert(out.begin() + start, static_cast<std::uint8_t>(arc | 0x80));
  }
}

Bytes big_endian(std::uint64_t value) {
  Bytes bytes;
  do {
    bytes.insert(bytes.begin(), static_cast<std::uint8_t>(value));
    value >>= 8;
  } while (value != 0);
  return bytes;
}

std::uint64_t from_big_endian(ByteView bytes) {
  std::uint64_t value = 0;
  for (const std::uint8_t byte : bytes) {
    value = value << 8 | byte;
  }
  return value;
}

}  // namespace

ByteView Reader::contents_of_any_length(Tag tag) {
  if (!next_is(tag)) {
    throw refusal(empty() ? "nothing more" : describe(static_cast<Tag>(rest_[0])), describe(tag));
  }
  if (rest_.size() < 2) {
    throw cut_short();
  }
  std::size_t header = 2;
  std::uint64_t size = rest_[1];
  if (size >= 0x80) {  // X.690, 8.1.3.5 and 10.1
    const std::size_t digits = size & 0x7f;
    header += digits;
    if (rest_.size() < header) {
      throw cut_short();
    }
    size = from_big_endian(rest_.subspan(2, digits));
    if (digits > sizeof(size) || size < 0x80 || rest_[2] == 0) {
      throw refusal("an indefinite or padded length", "the shortest form, as DER requires");
    }
  }
  if (size > rest_.size() - header) {
    throw cut_short();
  }
  return take(header, size);
}

void Reader::refuse_tag() const {
  throw refusal(empty() ? "nothing more" : "a tag of several bytes", "a DER element");
}

bool Reader::boolean(Tag tag) {
  const ByteView value = contents(tag);
  if (value.size() != 1) {
    throw refusal("a BOOLEAN of " + counted(value.size(), "byte"), "1");
  }
  return value[0] != 0;
}

ByteView Reader::bit_string(Tag tag) {
  const ByteView value = contents(tag);
  if (value.empty() || value[0] != 0) {
    throw refusal("a BIT STRING with unused bits", "whole bytes");
  }
  return value.subspan(1);
}

std::uint64_t Reader::integer(Tag tag) {
  const ByteView value = contents(tag);
  if (value.empty() || value[0] >= 0x80 || (value.size() > 1 && value[0] == 0 && value[1] < 0x80)) {
    throw refusal("an empty, negative or padded INTEGER", "a count in the shortest form");
  }
  if (value.size() - (value[0] == 0 ? 1 : 0) > sizeof(std::uint64_t)) {
    throw refusal("an INTEGER of more than 64 bits", "a smaller one");
  }
  return from_big_endian(value);
}

ByteView Reader::positive_integer() {
  const ByteView value = contents(Tag::integer);
  if (value.empty() || value[0] >= 0x80 ||
      (value[0] == 0 && (value.size() == 1 || value[1] < 0x80))) {
    throw refusal("an INTEGER that is zero, negative or padded",
                  "a positive one in the shortest form");
  }
  return value.subspan(value[0] == 0 ? 1 : 0);
}

std::string_view Reader::utf8_string() {
  const std::string_view text = text_of(contents(Tag::utf8_string));
  if (!is_utf8(text)) {
    throw refusal("other bytes in a UTF8String", "UTF-8");
  }
  return text;
}

std::string Reader::oid() {
  const auto malformed = [] { return refusal("a malformed OBJECT IDENTIFIER", "a proper one"); };
  const ByteView value = contents(Tag::oid);
  if (value.empty() || value.size() > longest_oid || value.back() >= 0x80) {
    throw malformed();
  }
  std::string dotted;
  Arc arc = 0;
  for (const std::uint8_t byte : value) {
    if ((arc == 0 && byte == 0x80) || arc >> 121 != 0) {
      throw malformed();
    }
    arc = arc << 7 | (byte & 0x7fU);
    if (byte >= 0x80) {
      continue;
    }
    if (dotted.empty()) {  // X.690, 8.19.4: the first two arcs share a number
      const Arc first = std::min<Arc>(arc / 40, 2);
      dotted = decimal(first);
      arc -= 40 * first;
    }
    dotted.append(".").append(decimal(arc));
    arc = 0;
  }
  return dotted;
}

void Reader::refuse_rest() const {
  throw refusal(counted(rest_.size(), "byte") + " after the last DER element", "none");
}

void Writer::add(Tag tag, ByteView contents) {
  nest(tag, [&] { append(out_, contents); });
}

void Writer::bit_string(ByteView bytes) {
  nest(Tag::bit_string, [&] {
    out_.push_back(0);
    append(out_, bytes);
  });
}

void Writer::integer(std::uint64_t value) {
  Bytes bytes = big_endian(value);
  if (bytes[0] >= 0x80) {
    bytes.insert(bytes.begin(), 0);
  }
  add(Tag::integer, bytes);
}

void Writer::oid(std::string_view dotted) {
  nest(Tag::oid, [&] {
    const Arc first = take_arc(dotted);
    append_arc(40 * first + take_arc(dotted), out_);
    while (!dotted.empty()) {
      append_arc(take_arc(dotted), out_);
    }
  });
}

void Writer::insert_header(std::size_t start, Tag tag) {
  const std::size_t size = out_.size() - start;
  Bytes header = big_endian(size);
  if (size >= 0x80) {
    header.insert(header.begin(), static_cast<std::uint8_t>(0x80 | header.size()));
  }
  header.insert(header.begin(), static_cast<std::uint8_t>(tag));
  out_.insert(out_.begin() + static_cast<std::ptrdiff_t>(start), header.begin(), header.end());
}

}  // namespace latcrypt::formats::der
