// Names in a form that compares as bytes.
#include <cstring>
#include <vector>

#include "formats/x509/name.h"
#include "formats/x509/string_prep.h"

namespace latcrypt::formats::x509 {
namespace {

bool spells_ascii_as_it_is(der::Tag tag) {
  using enum der::Tag;
  return tag == utf8_string || tag == printable_string || tag == ia5_string ||
         tag == teletex_string || tag == visible_string;
}

// Whatever `write` adds, after its length.
template <class Write>
void append_counted(std::string& out, const Write& write) {
  const std::size_t start = out.size();
  out.append(sizeof(std::uint32_t), '\0');
  write();
  const auto size = static_cast<std::uint32_t>(out.size() - start);
  std::memcpy(out.data() + start, &size, sizeof(size));
}

// An RDN is a set, so its attributes, which begin at `starts`, may come in any order.
void close_rdn(std::vector<std::size_t>& starts, std::string& out) {
  if (starts.size() > 1) {
    std::vector<std::string> parts;
    for (; !starts.empty(); starts.pop_back()) {
      parts.push_back(out.substr(starts.back()));
      out.resize(starts.back());
    }
    std::ranges::sort(parts);
    for (const std::string& part : parts) {
      out += part;
    }
  }
  starts.clear();
  out.append(sizeof(std::uint32_t), '\0');  // a length that no attribute has
}

}  // namespace

bool comparable_name(ByteView name, std::string& out) {
  thread_local std::vector<std::size_t> starts;
  thread_local std::string text;
  starts.clear();
  out.clear();
  bool settled = true;
  each_attribute(name, [&](const Attribute& attribute) {
    if (attribute.begins_rdn && !starts.empty()) {
      close_rdn(starts, out);
    }
    starts.push_back(out.size());
    append_counted(out, [&] { out += attribute.type; });
    append_counted(out, [&] {
      if (spells_ascii_as_it_is(attribute.value.tag) &&
          append_if_plain(text_of(attribute.value.contents), out)) {
        return;
      }
      text.clear();
      if (append_string(attribute.value, text)) {
        settled = append_prepared(text, out) && settled;
      } else {
        out.append(1, '\0').append(text_of(attribute.value.whole));
      }
    });
  });
  if (!starts.empty()) {
    close_rdn(starts, out);
  }
  return settled;
}

}  // namespace latcrypt::formats::x509
