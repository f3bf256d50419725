// One strict reader and one writer of DER (ITU-T X.690), under every binary format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/bytes.h"

namespace latcrypt::formats::der {

enum class Tag : std::uint8_t {
  boolean = 0x01,
  integer = 0x02,
  bit_string = 0x03,
  octet_string = 0x04,
  null = 0x05,
  oid = 0x06,
  enumerated = 0x0a,
  utf8_string = 0x0c,
  printable_string = 0x13,
  teletex_string = 0x14,
  ia5_string = 0x16,
  utc_time = 0x17,
  generalized_time = 0x18,
  visible_string = 0x1a,
  universal_string = 0x1c,
  bmp_string = 0x1e,
  sequence = 0x30,
  set = 0x31,
  primitive_0 = 0x80,  // [0] IMPLICIT
  primitive_1 = 0x81,
  primitive_2 = 0x82,
  primitive_3 = 0x83,
  primitive_4 = 0x84,
  primitive_5 = 0x85,
  constructed_0 = 0xa0,
  constructed_1 = 0xa1,
  constructed_2 = 0xa2,
  constructed_3 = 0xa3,
};

struct Element {
  Tag tag;
  ByteView whole;  // with its tag and length
  ByteView contents;
};

// A cursor over the caller's bytes. Each call consumes one element, or throws FormatError. Nothing
// here recurses, so nesting is only ever as deep as the format that the caller asks for.
class Reader {
 public:
  explicit Reader(ByteView bytes) : rest_(bytes) {}
  // The contents of the one SEQUENCE that `bytes` must be.
  static Reader whole_sequence(ByteView bytes) {
    Reader outer(bytes);
    const Reader inner = outer.sequence();
    outer.finish();
    return inner;
  }

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  [[nodiscard]] bool next_is(Tag tag) const {
    return !empty() && rest_[0] == static_cast<std::uint8_t>(tag);
  }

  ByteView contents(Tag tag) {
    // Most elements are short, and a certificate has a hundred of them.
    if (rest_.size() >= 2 && next_is(tag) && rest_[1] < 0x80 && rest_[1] <= rest_.size() - 2) {
      return take(2, rest_[1]);
    }
    return contents_of_any_length(tag);
  }
  Element element(Tag tag) {
    const ByteView before = rest_;
    const ByteView value = contents(tag);
    return {tag, before.first(before.size() - rest_.size()), value};
  }
  Element any() {
    if (empty() || (rest_[0] & 0x1f) == 0x1f) {
      refuse_tag();
    }
    return element(static_cast<Tag>(rest_[0]));
  }
  bool boolean(Tag tag = Tag::boolean);
  Reader sequence() { return Reader(contents(Tag::sequence)); }
  ByteView octet_string() { return contents(Tag::octet_string); }
  ByteView bit_string(Tag tag = Tag::bit_string);  // of whole bytes
  std::uint64_t integer(Tag tag = Tag::integer);   // not negative
  ByteView positive_integer();                     // of any size, without the zero that may lead it
  std::string_view utf8_string();
  std::string oid();  // dotted
  // Throws if anything is left.
  void finish() const {
    if (!empty()) {
      refuse_rest();
    }
  }

 private:
  [[noreturn]] void refuse_tag() const;
  [[noreturn]] void refuse_rest() const;
  ByteView contents_of_any_length(Tag tag);
  ByteView take(std::size_t header, std::size_t size) {
    const ByteView value = rest_.subspan(header, size);
    rest_ = rest_.subspan(header + size);
    return value;
  }

  ByteView rest_;
};

// Wipes its buffer, since a key may pass through it.
class Writer {
 public:
  void add(Tag tag, ByteView contents);
  void octet_string(ByteView bytes) { add(Tag::octet_string, bytes); }
  void utf8_string(std::string_view text) { add(Tag::utf8_string, bytes_of(text)); }
  void bit_string(ByteView bytes);
  void integer(std::uint64_t value);
  void element(ByteView encoded) { append(out_, encoded); }
  void oid(std::string_view dotted);

  // An element around whatever `write_contents` adds to this writer.
  template <class Function>
  void nest(Tag tag, const Function& write_contents) {
    const std::size_t start = out_.size();
    write_contents();
    insert_header(start, tag);
  }

  SecretBytes take() { return std::move(out_); }

 private:
  void insert_header(std::size_t start, Tag tag);

  SecretBytes out_;
};

}  // namespace latcrypt::formats::der
