#include "formats/signatures/manifest.h"

#include "formats/encoding/base64.h"
#include "formats/encoding/json_scanner.h"
#include "formats/encoding/text.h"
#include "formats/encoding/utf8.h"
#include "formats/error.h"

namespace latcrypt::formats {
namespace {

using Kind = ManifestLine::Kind;

constexpr std::string_view manifest_format = "latcrypt-manifest";

// How we spell a file's entry when its path needs no escapes.
constexpr std::string_view before_path = R"({"path":")";
constexpr std::string_view before_signature = R"(","signature":")";
constexpr std::string_view after_signature = R"("})";

bool needs_no_escapes(std::string_view path) {
  const auto special = [](std::uint8_t byte) {
    return byte < 0x20 || byte == 0x7f || byte == '"' || byte == '\\';
  };
  return std::ranges::none_of(bytes_of(path), special) && is_utf8(path);
}

// An entry is mostly base64, over which Json::parse would take longer than all other work on
// the file. This accepts only lines to which that parser would give the same meaning.
bool read_plain_entry(std::string_view text, ManifestLine& line) {
  JsonScanner in(text);
  const auto member = [&](char before, std::string_view name) {
    return in.take(before) && in.take_quoted() == name && in.take(':') ? in.take_quoted()
                                                                       : std::nullopt;
  };
  const auto path = member('{', "path");
  const auto signature = path ? member(',', "signature") : std::nullopt;
  if (!signature || !in.take('}') || !in.at_end() || !needs_no_escapes(*path)) {
    return false;
  }
  line.kind = Kind::file;
  line.path = *path;
  line.value.clear();
  return decode_base64_vartime(*signature, line.value);
}

// The reverse of JsonLine::file_name. The member that it read is returned in `member`.
std::string read_name(const Json& object, std::string& member) {
  if (const Json* encoded = object.find(member + "_base64")) {
    member = encoded->name();
    return std::string(text_of(encoded->base64()));
  }
  return object.at(member).string();
}

ManifestLine read_any_spelling(std::string_view text) {
  const Json object = Json::parse(text);
  if (const Json* entries = object.find("entries")) {
    object.allow_only({"entries", "signature"});
    return {Kind::closing, "", object.at("signature").base64(), entries->integer()};
  }
  std::string path_member = "path";
  std::string value_member = "signature";
  ManifestLine line{.path = read_name(object, path_member)};
  if (object.find("link") != nullptr || object.find("link_base64") != nullptr) {
    value_member = "link";
    line.kind = Kind::link;
    line.value = copy_of<Bytes>(bytes_of(read_name(object, value_member)));
  } else {
    line.value = object.at(value_member).base64();
  }
  object.allow_only({path_member, value_member});
  return line;
}

std::array<std::uint8_t, 8> le64(std::uint64_t value) {
  std::array<std::uint8_t, 8> bytes{};
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<std::uint8_t>(value >> (8 * i));
  }
  return bytes;
}

void append_with_length(Bytes& out, ByteView field) {
  append(out, le64(field.size()));
  append(out, field);
}

}  // namespace

bool looks_like_manifest(std::string_view text) {
  text = trim(text);
  return text.starts_with('{') &&
         text.substr(0, text.find('\n')).find("\"latcrypt-manifest\"") != std::string_view::npos;
}

SignedBy read_manifest_header(std::string_view line) {
  const Json object = Json::parse(line);
  const SignedBy signed_by = read_signed_by(object, manifest_format);
  object.allow_only({"format", "version", "algorithm", "key", "prehash"});
  return signed_by;
}

std::string write_manifest_header(const SignedBy& signed_by) {
  return write_signed_by(signed_by, manifest_format);
}

void read_manifest_line(std::string_view text, ManifestLine& line) {
  if (!read_plain_entry(text, line)) {
    line = read_any_spelling(text);
  }
}

void append_manifest_entry(std::string& out, Kind kind, std::string_view path, ByteView value) {
  if (kind == Kind::link) {
    out += JsonLine().file_name("path", path).file_name("link", text_of(value)).line();
  } else if (!needs_no_escapes(path)) {
    out += JsonLine().file_name("path", path).base64("signature", value).line();
  } else {
    out.append(before_path).append(path).append(before_signature);
    append_base64_vartime(out, value);
    out.append(after_signature).append("\n");
  }
}

std::string write_manifest_closing(std::uint64_t entries, ByteView signature) {
  return JsonLine().integer("entries", entries).base64("signature", signature).line();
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

Leaf manifest_leaf(Sha512& hash, Kind kind, std::string_view path, ByteView value) {
  hash.update(bytes_of(kind == Kind::link ? "l" : "f"));
  hash.update(le64(path.size()));
  hash.update(bytes_of(path));
  hash.update(value);
  return hash.finish();
}

void ClosingMessage::add(const Leaf& leaf) {
  leaves_.update(leaf);
  ++entries_;
}

Bytes ClosingMessage::finish(const SignedBy& signed_by) {
  Bytes message;
  message.reserve(256);
  append(message, bytes_of(manifest_prefix));
  append(message, le64(format_version));
  append_with_length(message, bytes_of(signed_by.algorithm->name));
  append_with_length(message, signed_by.key);
  append_with_length(message, bytes_of(prehash_name(signed_by.prehash)));
  append(message, le64(entries_));
  append(message, leaves_.finish());
  return message;
}

}  // namespace latcrypt::formats
