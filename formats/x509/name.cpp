#include "formats/x509/name.h"

#include <array>
#include <vector>

#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/encoding/utf8.h"
#include "formats/error.h"

namespace latcrypt::formats::x509 {
namespace {

using der::Tag;

constexpr std::array<std::pair<std::string_view, std::string_view>, 17> short_names{{
    {common_name, "CN"},
    {"\x55\x04\x0a", "O"},
    {"\x55\x04\x06", "C"},
    {"\x55\x04\x0b", "OU"},
    {"\x55\x04\x07", "L"},
    {"\x55\x04\x08", "ST"},
    {"\x55\x04\x04", "SN"},
    {"\x55\x04\x05", "serialNumber"},
    {"\x55\x04\x09", "street"},
    {"\x55\x04\x0c", "title"},
    {"\x55\x04\x0f", "businessCategory"},
    {"\x55\x04\x11", "postalCode"},
    {"\x55\x04\x2a", "GN"},
    {"\x55\x04\x61", "organizationIdentifier"},
    {email_address, "emailAddress"},
    {"\x09\x92\x26\x89\x93\xf2\x2c\x64\x01\x01", "UID"},
    {"\x09\x92\x26\x89\x93\xf2\x2c\x64\x01\x19", "DC"},
}};

// Of big-endian characters, `width` bytes each.
bool append_wide(ByteView bytes, std::size_t width, std::string& out) {
  const std::size_t start = out.size();
  for (; bytes.size() >= width; bytes = bytes.subspan(width)) {
    std::uint32_t code = 0;
    for (const std::uint8_t byte : bytes.first(width)) {
      code = code << 8 | byte;
    }
    if (!append_utf8(code, out)) {
      break;
    }
  }
  out.resize(bytes.empty() ? out.size() : start);
  return bytes.empty();
}

// RFC 4514, section 2.4.
void append_escaped(std::string_view text, std::string& out) {
  const auto is_plain = [](char c) {
    return (c >= '?' && c <= '~' && c != '\\') || (c >= '-' && c <= ':') || c == ' ' || c == '*';
  };
  if (!text.starts_with(' ') && !text.ends_with(' ') && std::ranges::all_of(text, is_plain)) {
    out += text;
    return;
  }
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = first_character(text.substr(at));
    if (is_control(code)) {
      for (const std::uint8_t& byte : bytes_of(text.substr(at, size))) {
        out.append("\\").append(to_hex({&byte, 1}));
      }
    } else {
      if (code == '"' || code == '+' || code == ',' || code == ';' || code == '<' || code == '>' ||
          code == '\\' || (code == '#' && at == 0) ||
          (code == ' ' && (at == 0 || at + 1 == text.size()))) {
        out += '\\';
      }
      out += text.substr(at, size);
    }
    at += size;
  }
}

}  // namespace

bool append_string(const der::Element& value, std::string& out) {
  const std::string_view text = text_of(value.contents);
  switch (value.tag) {
    case Tag::utf8_string:
    case Tag::printable_string:
    case Tag::ia5_string:
    case Tag::visible_string:
    case Tag::teletex_string:
      if (std::ranges::all_of(value.contents, [](std::uint8_t byte) { return byte < 0x80; }) ||
          (value.tag == Tag::utf8_string && is_utf8(text))) {
        out += text;
        return true;
      }
      return value.tag != Tag::utf8_string && append_wide(value.contents, 1, out);  // as Latin-1
    case Tag::bmp_string:
      return append_wide(value.contents, 2, out);
    case Tag::universal_string:
      return append_wide(value.contents, 4, out);
    default:
      return false;
  }
}

void append_name(ByteView name, std::string& out) {
  thread_local std::vector<Attribute> attributes;
  thread_local std::string text;
  attributes.clear();
  each_attribute(name, [](const Attribute& attribute) { attributes.push_back(attribute); });
  for (std::size_t i = attributes.size(); i-- > 0;) {
    const Attribute& attribute = attributes[i];
    const auto* known = std::ranges::find_if(
        short_names, [&](const auto& row) { return row.first == attribute.type; });
    if (known != short_names.end()) {
      out += known->second;
    } else {
      out += dotted(attribute.type);
    }
    out += '=';
    text.clear();
    if (append_string(attribute.value, text)) {
      append_escaped(text, out);
    } else {
      out.append("#").append(to_hex(attribute.value.whole));
    }
    if (i != 0) {
      out += attribute.begins_rdn ? ',' : '+';
    }
  }
}

std::string quote_name(ByteView name) {
  constexpr std::size_t longest = 200;
  std::string text = "\"";
  append_name(name, text);
  if (text.size() > longest) {
    text.resize(longest);
    while (!is_utf8(text)) {
      text.pop_back();
    }
    text += "...";
  }
  return text + '"';
}

std::string dotted(std::string_view oid) {
  der::Writer out;
  out.add(Tag::oid, bytes_of(oid));
  try {
    const SecretBytes element = out.take();
    return der::Reader(element).oid();
  } catch (const FormatError&) {
    return "#" + to_hex(bytes_of(oid.substr(0, 32)));
  }
}

std::optional<std::string> undotted(std::string_view text) {
  der::Writer out;
  out.oid(text);
  const SecretBytes element = out.take();
  std::string oid(text_of(der::Reader(element).contents(Tag::oid)));
  return dotted(oid) == text ? std::optional(std::move(oid)) : std::nullopt;
}

}  // namespace latcrypt::formats::x509
