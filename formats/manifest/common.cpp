#include "formats/manifest/common.h"

#include <array>

#include "formats/encoding/text.h"
#include "formats/encoding/utf8.h"
#include "formats/error.h"

namespace latcrypt::formats {

bool looks_like_manifest(std::string_view text) {
  text = trim(text);
  return text.starts_with('{') &&
         text.substr(0, text.find('\n')).find("\"latcrypt-manifest\"") != std::string_view::npos;
}

std::uint64_t read_manifest_version(std::string_view header) {
  const Json object = Json::parse(header);
  if (const std::string& found = object.at("format").string(); found != manifest_format) {
    throw refusal("the format " + quote(found), quote(manifest_format));
  }
  const std::uint64_t version = object.at("version").integer();
  if (version != 1 && version != 2) {
    throw refusal("format version " + std::to_string(version), "1 or 2",
                  "a later latcrypt may read it");
  }
  return version;
}

bool is_manifest_path(std::string_view path) {
  for (std::size_t start = 0; start <= path.size();) {
    const std::string_view part = path.substr(start, path.find('/', start) - start);
    if (part.empty() || part == "." || part == "..") {
      return false;
    }
    start += part.size() + 1;
  }
  return path.find('\0') == std::string_view::npos;
}

bool needs_no_escapes(std::string_view text) {
  std::uint8_t all = 0;
  for (const std::uint8_t byte : bytes_of(text)) {
    if (byte < 0x20 || byte == 0x7f || byte == '"' || byte == '\\') {
      return false;
    }
    all |= byte;
  }
  return all < 0x80 || is_utf8(text);
}

std::optional<std::string_view> take_member(JsonScanner& in, char before, std::string_view name) {
  return in.take(before) && in.take_quoted() == name && in.take(':') ? in.take_quoted()
                                                                     : std::nullopt;
}

std::string read_name(const Json& object, std::string& member) {
  if (const Json* encoded = object.find(member + "_base64")) {
    member = encoded->name();
    return std::string(text_of(encoded->base64()));
  }
  return object.at(member).string();
}

void append_le64(std::string& out, std::uint64_t value) {
  std::array<char, 8> bytes{};
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<char>(value >> (8 * i));
  }
  out.append(bytes.data(), bytes.size());
}

void append_with_length(std::string& out, std::string_view field) {
  append_le64(out, field.size());
  out += field;
}

}  // namespace latcrypt::formats
