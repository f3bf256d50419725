#include "formats/x509/general_name.h"

#include <arpa/inet.h>

#include <array>

#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/x509/name.h"

namespace latcrypt::formats::x509 {
namespace {

using der::Reader;
using der::Tag;

std::string address_text(ByteView address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (address.size() != 4 && address.size() != 16) {
    return '#' + to_hex(address);
  }
  return inet_ntop(address.size() == 4 ? AF_INET : AF_INET6, address.data(), text.data(),
                   text.size());
}

}  // namespace

GeneralName read_general_name(Reader& in) {
  // Forms that are sequences have the constructed bit.
  constexpr std::array<std::uint8_t, 9> tags{0xa0, 0x81, 0x82, 0xa3, 0xa4, 0xa5, 0x86, 0x87, 0x88};
  const der::Element element = in.any();
  const auto* tag = std::ranges::find(tags, static_cast<std::uint8_t>(element.tag));
  if (tag == tags.end()) {
    throw refusal("an unknown tag", "a general name");
  }
  GeneralName name{static_cast<NameForm>(tag - tags.begin()), element.contents};
  if (name.form == NameForm::directory) {
    Reader inner(name.value);
    name.value = inner.contents(Tag::sequence);
    inner.finish();
    each_attribute(name.value, [](const Attribute& /*attribute*/) {});
  }
  return name;
}

std::string describe(const GeneralName& name) {
  static constexpr auto prefixes = std::to_array<std::string_view>(
      {"otherName:", "email:", "DNS:", "X400:", "DirName:", "EdiParty:", "URI:", "IP:", "RID:"});
  std::string text(prefixes.at(static_cast<std::size_t>(name.form)));
  switch (name.form) {
    case NameForm::email:
    case NameForm::dns:
    case NameForm::uri:
      return text + printable(text_of(name.value));
    case NameForm::directory:
      append_name(name.value, text);
      return text;
    case NameForm::ip:
      return text + address_text(name.value);
    case NameForm::registered_id:
      return text + dotted(text_of(name.value));
    default:
      return text + '#' + to_hex(name.value);
  }
}

}  // namespace latcrypt::formats::x509
