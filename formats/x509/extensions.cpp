// The extensions that bear on path validation (RFC 5280, section 4.2).
#include <bitset>
#include <functional>
#include <vector>

#include "formats/error.h"
#include "formats/x509/certificate.h"
#include "formats/x509/name.h"
#include "formats/x509/name_constraints.h"
#include "formats/x509/policies.h"

namespace latcrypt::formats::x509 {
namespace {

using der::Reader;
using der::Tag;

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
  constexpr std::uint8_t crl_sign = 0x80 >> 6;
  const ByteView bits = value.contents(Tag::bit_string);
  if (bits.size() < 2 || bits[0] > 7 || std::ranges::none_of(bits.subspan(1), std::identity())) {
    throw refusal("an empty or malformed BIT STRING", "at least one use");
  }
  const int unused = bits.size() == 2 ? bits[0] : 0;
  const int uses = bits[1] >> unused << unused;
  out.signs_certificates = (uses & key_cert_sign) != 0;
  out.signs_crls = (uses & crl_sign) != 0;
}

void read_extended_key_usage(Reader& value, Extensions& out) {
  const ByteView purposes = value.contents(Tag::sequence);
  for (Reader in(purposes); !in.empty();) {
    in.contents(Tag::oid);
  }
  out.purposes = purposes;
}

void read_key_id(Reader& value, Extensions& out) { out.key_id = value.octet_string(); }

void read_authority(Reader& value, Extensions& out) {
  out.authority_key_id = read_authority_key_id(value);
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

void read_policies(Reader& value, Extensions& out) { out.policies = value.contents(Tag::sequence); }

void read_policy_constraints(Reader& value, Extensions& out) {
  Reader in = value.sequence();
  if (in.next_is(Tag::primitive_0)) {
    out.require_explicit_policy = in.integer(Tag::primitive_0);
  }
  if (in.next_is(Tag::primitive_1)) {
    out.inhibit_mapping = in.integer(Tag::primitive_1);
  }
  in.finish();
}

void read_policy_mappings(Reader& value, Extensions& out) {
  const ByteView mappings = value.contents(Tag::sequence);
  for (Reader in(mappings); !in.empty();) {
    Reader pair = in.sequence();
    for (int i = 0; i < 2; ++i) {
      out.maps_any_policy = text_of(pair.contents(Tag::oid)) == any_policy || out.maps_any_policy;
    }
    pair.finish();
  }
  out.policy_mappings = mappings;
}

void read_inhibit_any_policy(Reader& value, Extensions& out) {
  out.inhibit_any_policy = value.integer();
}

void read_poison(Reader& value, Extensions& out) {
  value.any();
  out.poisoned = true;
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
    Known{"\x55\x1d\x23", "authorityKeyIdentifier", read_authority, false},
    Known{"\x55\x1d\x25", "extKeyUsage", read_extended_key_usage},
    Known{"\x55\x1d\x20", "certificatePolicies", read_policies},
    Known{"\x55\x1d\x1e", "nameConstraints", read_name_constraints},
    Known{"\x55\x1d\x21", "policyMappings", read_policy_mappings},
    Known{"\x55\x1d\x24", "policyConstraints", read_policy_constraints},
    Known{"\x55\x1d\x36", "inhibitAnyPolicy", read_inhibit_any_policy},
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

bool Extensions::lists_purpose(std::string_view oid) const {
  for (Reader in(purposes.value_or(ByteView())); !in.empty();) {
    if (text_of(in.contents(Tag::oid)) == oid) {
      return true;
    }
  }
  return false;
}

void read_extensions(ByteView field, Extensions& out) {
  thread_local std::vector<std::string_view> seen;
  seen.clear();
  // Only OIDs with one last byte can be equal, and most certificates have no such pair.
  std::bitset<256> last_bytes;
  for (Reader list = Reader::whole_sequence(field); !list.empty();) {
    const Extension extension = read_extension(list);
    const std::string_view oid = seen.emplace_back(extension.oid);
    last_bytes.set(static_cast<std::uint8_t>(oid.back()));
    if (oid == "\x55\x1d\x1f") {
      out.distribution_points = extension.value;
      continue;
    }
    const auto* known = std::ranges::find_if(known_extensions, [&](const Known& row) {
      return row.oid.back() == oid.back() && row.oid == oid;
    });
    if (known != known_extensions.end()) {
      read_known(*known, extension.value, out);
    }
    if (extension.critical && out.unknown_critical.empty() &&
        (known == known_extensions.end() || !known->may_be_critical)) {
      out.unknown_critical = bytes_of(oid);
    }
  }
  if (last_bytes.count() == seen.size()) {
    return;
  }
  std::ranges::sort(seen);
  if (const auto twice = std::ranges::adjacent_find(seen); twice != seen.end()) {
    throw refusal(dotted(*twice) + " twice", "it once");
  }
}

}  // namespace latcrypt::formats::x509
