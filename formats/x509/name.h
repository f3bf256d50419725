// Distinguished names: walking, comparing and showing them. A name here is the contents of its
// SEQUENCE.
#pragma once

#include <optional>
#include <string>

#include "formats/encoding/der.h"

namespace latcrypt::formats::x509 {

struct Attribute {
  std::string_view type;  // the contents of its OID
  der::Element value;
  bool begins_rdn;
};

inline constexpr std::string_view common_name = "\x55\x04\x03";
inline constexpr std::string_view email_address = "\x2a\x86\x48\x86\xf7\x0d\x01\x09\x01";

// Throws FormatError for a malformed name, as do the functions below.
template <class Visit>
void each_attribute(ByteView name, const Visit& visit) {
  for (der::Reader rdns(name); !rdns.empty();) {
    der::Reader rdn(rdns.contents(der::Tag::set));
    for (bool first = true; first || !rdn.empty(); first = false) {
      der::Reader pair = rdn.sequence();
      const std::string_view type = text_of(pair.contents(der::Tag::oid));
      const der::Element value = pair.any();
      pair.finish();
      visit(Attribute{type, value, first});
    }
  }
}

// Adds a string of any type to `out` as UTF-8. False, adding nothing, if the value is no string or
// is badly encoded.
bool append_string(const der::Element& value, std::string& out);

// Replaces `out` with bytes that are equal for names that match by RFC 5280, section 7.1, and that
// begin with those of each name above this one. False if a value is one that RFC 4518 cannot
// prepare, so that a name with other bytes might yet be meant to match.
bool comparable_name(ByteView name, std::string& out);

// RFC 4514, with every control character escaped: safe on a terminal, and UTF-8.
void append_name(ByteView name, std::string& out);
// The same for a message: shortened, and in quotes.
std::string quote_name(ByteView name);

// An OID's contents as dotted numbers, or as hex if they are malformed.
std::string dotted(std::string_view oid);
// The reverse. Nothing unless the text is an OID.
std::optional<std::string> undotted(std::string_view text);

}  // namespace latcrypt::formats::x509
