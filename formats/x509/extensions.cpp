// The extensions that bear on path validation (RFC 5280, section 4.2).
#include <functional>
#include <vector>

#include "formats/error.h"
#include "formats/x509/certificate.h"
#include "formats/x509/name.h"
#include "formats/x509/name_constraints.h"

namespace latcrypt::formats::x509 {
namespace {

using der::Reader;
using der::Tag;
using namespace std::string_view_literals;

// Each reader consumes the extension's one element.

void read_basic_constraints(Reader& value, Extensions& out) {
  Reader in = value.sequence();
  out.is_ca = in.next_is(Tag::boolean) && in.boolean();
  if (!in.empty()) {
    out.path_length = in.integer();
  }
  in.finish();
}

void read_key_usage(Reader& value, Extensions& out) {
  constexpr std::uint8_t key_cert_sign = 0x80 >> 5;
  const ByteView bits = value.contents(Tag::bit_string);
  if (bits.size() < 2 || bits[0] > 7 || std::ranges::none_of(bits.subspan(1), std::identity())) {
    throw refusal("an empty or malformed BIT STRING", "at least one use");
  }
  const int unused = bits.size() == 2 ? bits[0] : 0;
  out.signs_certificates = (bits[1] >> unused << unused & key_cert_sign) != 0;
}

// The purposes are for the application to judge.
void read_extended_key_usage(Reader& value, Extensions& /*out*/) {
  for (Reader in = value.sequence(); !in.empty();) {
    in.contents(Tag::oid);
  }
}

void read_key_id(Reader& value, Extensions& out) { out.key_id = value.octet_string(); }

void read_authority_key_id(Reader& value, Extensions& out) {
  if (Reader in = value.sequence(); in.next_is(Tag::primitive_0)) {
    out.authority_key_id = in.contents(Tag::primitive_0);
  }
}

void read_alt_names(Reader& value, Extensions& out) {
  const ByteView names = value.contents(Tag::sequence);
  for (Reader in(names); !in.empty();) {
    read_general_name(in);
  }
  out.alt_names = names;
}

ByteView read_subtrees(Reader& in, Tag tag) {
  if (!in.next_is(tag)) {
    return {};
  }
  const ByteView subtrees = in.contents(tag);
  Reader each(subtrees);
  do {
    Reader subtree = each.sequence();
    read_general_name(subtree);
  } while (!each.empty());
  return subtrees;
}

void read_name_constraints(Reader& value, Extensions& out) {
  Reader in = value.sequence();
  out.permitted = read_subtrees(in, Tag::constructed_0);
  out.excluded = read_subtrees(in, Tag::constructed_1);
  in.finish();
}

// With any policy acceptable, section 6.1 can fail a path over policies in only two ways: an
// explicit policy is required, or anyPolicy is mapped.
void read_policy_constraints(Reader& value, Extensions& out) {
  Reader in = value.sequence();
  out.needs_policies = in.next_is(Tag::primitive_0) || out.needs_policies;
  for (const Tag field : {Tag::primitive_0, Tag::primitive_1}) {
    if (in.next_is(field)) {
      in.any();
    }
  }
  in.finish();
}

void read_policy_mappings(Reader& value, Extensions& out) {
  constexpr std::string_view any_policy = "\x55\x1d\x20\x00"sv;
  for (Reader in = value.sequence(); !in.empty();) {
    for (Reader pair = in.sequence(); !pair.empty();) {
      out.needs_policies = text_of(pair.contents(Tag::oid)) == any_policy || out.needs_policies;
    }
  }
}

void read_poison(Reader& value, Extensions& out) {
  value.any();
  out.poisoned = true;
}

template <Tag Expected>
void skip(Reader& value, Extensions& /*out*/) {
  value.contents(Expected);
}

struct Known {
  std::string_view oid;
  std::string_view name;
  void (*read)(Reader& value, Extensions& out);
  bool may_be_critical = true;
};

constexpr std::array known_extensions{
    Known{"\x55\x1d\x0e", "subjectKeyIdentifier", read_key_id, false},
    Known{"\x55\x1d\x0f", "keyUsage", read_key_usage},
    Known{"\x55\x1d\x11", "subjectAltName", read_alt_names},
    Known{"\x55\x1d\x13", "basicConstraints", read_basic_constraints},
    Known{"\x55\x1d\x23", "authorityKeyIdentifier", read_authority_key_id, false},
    Known{"\x55\x1d\x25", "extKeyUsage", read_extended_key_usage},
    Known{"\x55\x1d\x20", "certificatePolicies", skip<Tag::sequence>},
    Known{"\x55\x1d\x1e", "nameConstraints", read_name_constraints},
    Known{"\x55\x1d\x21", "policyMappings", read_policy_mappings},
    Known{"\x55\x1d\x24", "policyConstraints", read_policy_constraints},
    Known{"\x55\x1d\x36", "inhibitAnyPolicy", skip<Tag::integer>},
    Known{"\x2b\x06\x01\x04\x01\xd6\x79\x02\x04\x03", "precertificate poison", read_poison},
};

void read_known(const Known& known, ByteView bytes, Extensions& out) {
  try {
    Reader value(bytes);
    known.read(value, out);
    value.finish();
  } catch (const FormatError& error) {
    throw FormatError(std::string(known.name).append(": ").append(error.what()));
  }
}

}  // namespace

void read_extensions(ByteView field, Extensions& out) {
  thread_local std::vector<std::string_view> seen;
  seen.clear();
  for (Reader list = Reader::whole_sequence(field); !list.empty();) {
    Reader extension = list.sequence();
    const std::string_view oid = seen.emplace_back(text_of(extension.contents(Tag::oid)));
    if (oid.empty()) {
      throw refusal("an empty OBJECT IDENTIFIER", "a proper one");
    }
    const bool critical = extension.next_is(Tag::boolean) && extension.boolean();
    const ByteView value = extension.octet_string();
    extension.finish();
    const auto* known = std::ranges::find_if(known_extensions, [&](const Known& row) {
      return row.oid.back() == oid.back() && row.oid == oid;
    });
    if (known != known_extensions.end()) {
      read_known(*known, value, out);
    }
    if (critical && out.unknown_critical.empty() &&
        (known == known_extensions.end() || !known->may_be_critical)) {
      out.unknown_critical = bytes_of(oid);
    }
  }
  std::ranges::sort(seen);
  if (const auto twice = std::ranges::adjacent_find(seen); twice != seen.end()) {
    throw refusal(dotted(*twice) + " twice", "it once");
  }
}

}  // namespace latcrypt::formats::x509
