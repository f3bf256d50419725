#include "formats/dump/trust.h"

namespace latcrypt::formats::dump {
namespace {

std::set<std::string> read_purposes(ByteView list) {
  std::set<std::string> purposes;
  for (der::Reader in(list); !in.empty();) {
    purposes.emplace(text_of(in.contents(der::Tag::oid)));
  }
  return purposes;
}

}  // namespace

// Two optional lists, and then an alias and the like.
TrustSettings read_openssl_trust(ByteView der) {
  TrustSettings settings;
  der::Reader in = der::Reader::whole_sequence(der);
  if (in.next_is(der::Tag::sequence)) {
    settings.trusted_for = read_purposes(in.contents(der::Tag::sequence));
  }
  if (in.next_is(der::Tag::constructed_0)) {
    settings.rejected_for = read_purposes(in.contents(der::Tag::constructed_0));
  }
  return settings;
}

}  // namespace latcrypt::formats::dump
