// The string preparation of RFC 4518, by which names are compared.
#include <array>
#include <cstring>
#include <vector>

#include "formats/encoding/text.h"
#include "formats/x509/name.h"

namespace latcrypt::formats::x509 {
namespace {

bool within(std::uint32_t code, std::uint32_t first, std::uint32_t last) {
  return code >= first && code <= last;
}

// Section 2.2.
bool maps_to_space(std::uint32_t code) {
  return code == ' ' || within(code, '\t', '\r') || code == 0x85 || code == 0xa0 ||
         code == 0x1680 || within(code, 0x2000, 0x200a) || within(code, 0x2028, 0x2029) ||
         code == 0x202f || code == 0x205f || code == 0x3000;
}

bool maps_to_nothing(std::uint32_t code) {
  return code < 0x20 || within(code, 0x7f, 0x9f) || code == 0xad || code == 0x34f ||
         code == 0x1806 || within(code, 0x180b, 0x180e) || within(code, 0x200b, 0x200f) ||
         within(code, 0x202a, 0x202e) || within(code, 0x2060, 0x2063) ||
         within(code, 0x206a, 0x206f) || within(code, 0xfe00, 0xfe0f) || code == 0xfeff ||
         within(code, 0xfff9, 0xfffc);
}

// For the letters of Latin-1, Latin Extended-A, and basic Greek and Cyrillic.
std::uint32_t fold_case(std::uint32_t code) {
  if ((within(code, 0xc0, 0xde) && code != 0xd7) || within(code, 0x391, 0x3ab) ||
      within(code, 0x410, 0x42f)) {
    return code + 0x20;
  }
  if (within(code, 0x400, 0x40f)) {
    return code + 0x50;
  }
  if (within(code, 0x100, 0x12f) || within(code, 0x132, 0x137) || within(code, 0x14a, 0x177)) {
    return code | 1;
  }
  if (within(code, 0x139, 0x148) || within(code, 0x179, 0x17e)) {
    return code + (code & 1);
  }
  return code == 0x178 ? 0xff : code == 0x3c2 ? 0x3c3 : code;
}

// Of a folded character: whether full folding and NFKC surely leave it alone.
bool is_settled(std::uint32_t code) {
  return within(code, 0xe0, 0x12f) || within(code, 0x134, 0x13e) || within(code, 0x141, 0x148) ||
         within(code, 0x14a, 0x17e) || within(code, 0x3b1, 0x3ce) || within(code, 0x430, 0x45f) ||
         within(code, 0x3041, 0x3096) || within(code, 0x30a1, 0x30fc) ||
         within(code, 0x4e00, 0x9fff) || within(code, 0xac00, 0xd7a3);
}

// By byte: printable ASCII in lower case, and else 0.
constexpr std::array<char, 256> plain_folds = [] {
  std::array<char, 256> table{};
  for (std::size_t code = ' '; code <= '~'; ++code) {
    table[code] = static_cast<char>(code >= 'A' && code <= 'Z' ? code + 0x20 : code);
  }
  return table;
}();

// Printable ASCII with single spaces inside, as most names are, needs only its case folded.
bool append_if_plain(const der::Element& value, std::string& out) {
  if (value.tag != der::Tag::utf8_string && value.tag != der::Tag::printable_string) {
    return false;
  }
  const std::size_t start = out.size();
  out += text_of(value.contents);
  char last = ' ';
  for (char& c : std::span(out).subspan(start)) {
    const char folded = plain_folds[static_cast<std::uint8_t>(c)];
    if (folded <= ' ' && (folded == 0 || last == ' ')) {
      last = ' ';
      break;
    }
    c = last = folded;
  }
  if (last == ' ') {
    out.resize(start);
    return false;
  }
  return true;
}

// Mapping, case folding, and the insignificant spaces of section 2.6.1.
bool append_prepared(std::string_view text, std::string& out) {
  const std::size_t start = out.size();
  bool settled = true;
  bool space = false;
  while (!text.empty()) {
    const auto [code, size] = first_character(text);
    text.remove_prefix(size);
    if (maps_to_space(code) || maps_to_nothing(code)) {
      space = space || maps_to_space(code);
      continue;
    }
    if (space && out.size() != start) {
      out += ' ';
    }
    space = false;
    if (code < 0x80) {
      out += static_cast<char>(within(code, 'A', 'Z') ? code + 0x20 : code);
    } else if (code == 0xdf) {
      out += "ss";
    } else {
      append_utf8(fold_case(code), out);
      settled = settled && is_settled(fold_case(code));
    }
  }
  return settled;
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
      if (append_if_plain(attribute.value, out)) {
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
