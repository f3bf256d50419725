#include <array>

#include "formats/x509/general_name.h"
#include "formats/x509/name.h"
#include "formats/x509/revocation.h"

namespace latcrypt::formats::x509 {
namespace {

using der::Reader;
using der::Tag;

PointName point_name(const GeneralName& name) {
  return name.form == NameForm::directory
             ? point_name_of_directory(name.value)
             : std::string(1, static_cast<char>(name.form)).append(text_of(name.value));
}

// The first among the contents of GeneralNames.
ByteView directory_name_in(ByteView names) {
  for (Reader in(names); !in.empty();) {
    if (const GeneralName name = read_general_name(in); name.form == NameForm::directory) {
      return name.value;
    }
  }
  throw refusal("an issuer without a directory name", "one");
}

// A DistributionPointName, which may be relative to the CRL's issuer.
std::vector<PointName> read_point_names(Reader in, ByteView crl_issuer) {
  std::vector<PointName> names;
  if (in.next_is(Tag::constructed_1)) {
    der::Writer last_part;
    last_part.add(Tag::set, in.contents(Tag::constructed_1));
    auto whole = copy_of<Bytes>(crl_issuer);
    append(whole, last_part.take());
    names.push_back(point_name_of_directory(whole));
  } else {
    Reader list(in.contents(Tag::constructed_0));
    do {
      names.push_back(point_name(read_general_name(list)));
    } while (!list.empty());
  }
  in.finish();
  return names;
}

Reasons read_reason_flags(Reader& in, Tag tag) {
  if (!in.next_is(tag)) {
    return all_reasons;
  }
  const ByteView bits = in.contents(tag);
  unsigned reasons = 0;
  for (std::size_t i = 1; i <= 8 && 1 + i / 8 < bits.size(); ++i) {
    reasons |= (bits[1 + i / 8] >> (7 - i % 8) & 1U) << i;
  }
  return static_cast<Reasons>(reasons);
}

// Section 4.2.1.13.
DistributionPoint read_point(Reader in, ByteView certificate_issuer) {
  DistributionPoint point;
  const ByteView name =
      in.next_is(Tag::constructed_0) ? in.contents(Tag::constructed_0) : ByteView();
  point.reasons = read_reason_flags(in, Tag::primitive_1);
  ByteView crl_issuer = certificate_issuer;
  if (!in.empty()) {
    crl_issuer = directory_name_in(in.contents(Tag::constructed_2));
    point.crl_issuer = point_name_of_directory(crl_issuer);
  }
  in.finish();
  if (!name.empty()) {
    point.names = read_point_names(Reader(name), crl_issuer);
  } else if (!point.crl_issuer.empty()) {
    point.names = {point.crl_issuer};
  }
  return point;
}

// Section 5.2.5.
CrlScope read_scope(ByteView value, ByteView crl_issuer) {
  CrlScope scope{value};
  Reader in = Reader::whole_sequence(value);
  const auto flag = [&](Tag tag) { return in.next_is(tag) && in.boolean(tag); };
  if (in.next_is(Tag::constructed_0)) {
    scope.names = read_point_names(Reader(in.contents(Tag::constructed_0)), crl_issuer);
  }
  scope.only_users = flag(Tag::primitive_1);
  scope.only_cas = flag(Tag::primitive_2);
  scope.reasons = read_reason_flags(in, Tag::primitive_3);
  scope.indirect = flag(Tag::primitive_4);
  scope.only_attributes = flag(Tag::primitive_5);
  in.finish();
  return scope;
}

std::string_view read_number(Reader& in) {
  const ByteView number = in.contents(Tag::integer);
  if (number.empty()) {
    throw refusal("an empty INTEGER", "a number");
  }
  return shortest_integer(number);
}

void read_crl_extensions(Reader list, Crl& crl) {
  while (!list.empty()) {
    const Extension extension = read_extension(list);
    Reader value(extension.value);
    if (extension.oid == "\x55\x1d\x23") {
      crl.authority_key_id = read_authority_key_id(value);
    } else if (extension.oid == "\x55\x1d\x14") {
      crl.number = read_number(value);
    } else if (extension.oid == "\x55\x1d\x1b") {
      crl.base_number = read_number(value);
    } else if (extension.oid == "\x55\x1d\x1c" && crl.scope.der.empty()) {
      crl.scope = read_scope(extension.value, crl.issuer);
    } else if (extension.critical) {
      crl.understood = false;
    }
  }
}

// Replaces `entry` but for its issuer, which stays until another is named (section 5.3.3). Returns
// whether it was understood.
bool read_entry(Reader in, const Crl& crl, CrlEntry& entry) {
  entry.serial = read_number(in);
  entry.date = read_time(in.any());
  entry.reason = 0;
  bool understood = true;
  for (Reader list = in.empty() ? in : in.sequence(); !list.empty();) {
    const Extension extension = read_extension(list);
    Reader value(extension.value);
    if (extension.oid == "\x55\x1d\x15") {
      entry.reason = read_reason(value);
    } else if (extension.oid == "\x55\x1d\x1d" && crl.scope.indirect) {
      entry.issuer = directory_name_in(value.contents(Tag::sequence));
    } else if (extension.critical) {
      understood = false;
    }
  }
  in.finish();
  return understood;
}

void read_list(Reader in, Crl& crl) {
  if (in.next_is(Tag::integer) && in.integer() > 1) {
    throw refusal("a version past 2", "1 or 2");
  }
  if (!equal_vartime(read_algorithm(in), crl.algorithm)) {
    crl.signature = {};
  }
  crl.issuer = read_name(in);
  crl.this_update = read_time(in.any());
  if (in.next_is(Tag::utc_time) || in.next_is(Tag::generalized_time)) {
    crl.next_update = read_time(in.any());
  }
  if (in.next_is(Tag::sequence)) {
    crl.entries = in.contents(Tag::sequence);
  }
  read_crl_extensions(optional_list(in, Tag::constructed_0), crl);
  in.finish();
  CrlEntry entry;
  for (Reader entries(crl.entries); !entries.empty(); ++crl.entry_count) {
    crl.understood = read_entry(entries.sequence(), crl, entry) && crl.understood;
  }
}

}  // namespace

std::string_view name_of_reason(std::uint8_t reason) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"unspecified", "keyCompromise", "cACompromise", "affiliationChanged", "superseded",
       "cessationOfOperation", "certificateHold", "unspecified", "removeFromCRL",
       "privilegeWithdrawn", "aACompromise"});
  return names.at(reason < names.size() ? reason : 0);
}

std::uint8_t read_reason(Reader& in) {
  const ByteView value = in.contents(Tag::enumerated);
  return value.size() == 1 ? value[0] : 0;
}

PointName point_name_of_directory(ByteView name) {
  std::string comparable;
  comparable_name(name, comparable);
  return static_cast<char>(NameForm::directory) + comparable;
}

std::vector<DistributionPoint> distribution_points(const Certificate& certificate) {
  std::vector<DistributionPoint> points;
  if (const ByteView listed = certificate.extensions.distribution_points; !listed.empty()) {
    try {
      for (Reader list = Reader::whole_sequence(listed); !list.empty();) {
        points.push_back(read_point(list.sequence(), certificate.issuer));
      }
    } catch (const FormatError&) {
      points.clear();  // then only a CRL for all of the issuer's certificates covers this one
    }
  }
  points.push_back({{point_name_of_directory(certificate.issuer)}});
  return points;
}

Crl read_crl(ByteView der) {
  Crl crl;
  Reader in = Reader::whole_sequence(der);
  static_cast<Signed&>(crl) = read_signed(in);
  in.finish();
  read_list(Reader::whole_sequence(crl.signed_part), crl);
  return crl;
}

void each_entry(const Crl& crl, const std::function<void(const CrlEntry&)>& visit) {
  CrlEntry entry;
  entry.issuer = crl.issuer;
  for (Reader entries(crl.entries); !entries.empty();) {
    read_entry(entries.sequence(), crl, entry);
    visit(entry);
  }
}

}  // namespace latcrypt::formats::x509
