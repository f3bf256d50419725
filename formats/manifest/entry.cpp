#include "formats/manifest/entry.h"

#include <algorithm>
#include <cstring>

#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/manifest/common.h"

namespace latcrypt::formats {
namespace {

using EntryKind = ManifestEntry::Kind;

// By the value of the bits.
constexpr std::array<std::string_view, 8> mode_letters{"", "x", "g", "xg", "u", "xu", "ug", "xug"};

std::uint8_t read_mode(std::string_view letters) {
  const auto* found = std::ranges::find(mode_letters, letters);
  if (found == mode_letters.end() || letters.empty()) {
    throw refusal("the mode " + quote(letters), "some of x, u and g, in that order");
  }
  return static_cast<std::uint8_t>(found - mode_letters.begin());
}

void append_checked(std::string& records, const ManifestEntry& entry, FileHash hash) {
  const std::string_view path = entry.path;
  const bool plain = entry.is_folder()
                         ? path.empty() || (path.ends_with('/') &&
                                            is_manifest_path(path.substr(0, path.size() - 1)))
                         : is_manifest_path(path);
  if (!plain || (path.empty() && entry.is_item())) {
    throw refusal("the path " + quote(path), "a plain relative one");
  }
  if (entry.kind == EntryKind::file && entry.value.size() != digest_size(hash)) {
    throw refusal("a digest of " + counted(entry.value.size(), "byte"),
                  std::to_string(digest_size(hash)));
  }
  append_record(records, entry);
}

// Json::parse would take longer than reading the file. This accepts only lines to which that
// parser would give the same meaning.
bool read_plain_file_line(std::string_view line, FileHash hash, std::string& records) {
  thread_local Bytes decoded;
  JsonScanner in(line);
  const auto path = take_member(in, '{', "path");
  const auto digest = path ? take_member(in, ',', "digest") : std::nullopt;
  if (!digest || !needs_no_escapes(*path)) {
    return false;
  }
  std::optional<std::string_view> mode;
  if (!in.take('}')) {
    mode = take_member(in, ',', "mode");
    if (!mode || !needs_no_escapes(*mode) || !in.take('}')) {
      return false;
    }
  }
  decoded.clear();
  if (!in.at_end() || !decode_base64_vartime(*digest, decoded)) {
    return false;
  }
  append_checked(
      records,
      {EntryKind::file, *path, text_of(decoded), mode ? read_mode(*mode) : std::uint8_t{0}}, hash);
  return true;
}

std::string_view take_field(std::string_view& records) {
  std::uint64_t size = 0;
  std::memcpy(&size, records.data(), sizeof size);
  const std::string_view field = records.substr(sizeof size, size);
  records.remove_prefix(sizeof size + size);
  return field;
}

}  // namespace

void append_record(std::string& records, const ManifestEntry& entry) {
  records += static_cast<char>(entry.kind);
  records += static_cast<char>(entry.mode);
  append_with_length(records, entry.path);
  append_with_length(records, entry.value);
}

ManifestEntry take_record(std::string_view& records) {
  ManifestEntry entry{.kind = static_cast<EntryKind>(records[0]),
                      .mode = static_cast<std::uint8_t>(records[1])};
  records.remove_prefix(2);
  entry.path = take_field(records);
  entry.value = take_field(records);
  return entry;
}

void append_entry_line(std::string& lines, const ManifestEntry& entry) {
  const std::string_view mode = mode_letters.at(entry.mode);
  if (entry.kind == EntryKind::file && needs_no_escapes(entry.path)) {
    lines.append(R"({"path":")").append(entry.path).append(R"(","digest":")");
    append_base64_vartime(lines, bytes_of(entry.value));
    lines.append(mode.empty() ? "" : R"(","mode":")").append(mode).append("\"}\n");
    return;
  }
  JsonLine object;
  object.file_name("path", entry.path);
  if (entry.kind == EntryKind::file) {
    object.base64("digest", bytes_of(entry.value));
  } else if (entry.kind == EntryKind::link) {
    object.file_name("link", entry.value);
  } else {
    object.string("folder", entry.kind == EntryKind::whole_folder ? "whole" : "empty");
  }
  lines += (mode.empty() ? object : object.string("mode", mode)).line();
}

bool read_entry_line(std::string_view line, FileHash hash, std::string& records) {
  if (read_plain_file_line(line, hash, records)) {
    return true;
  }
  const Json object = Json::parse(line);
  if (object.find("signature") != nullptr) {
    return false;
  }
  std::string path_member = "path";
  const std::string path = read_name(object, path_member);
  ManifestEntry entry{.path = path};
  std::string value;
  if (const Json* folder = object.find("folder")) {
    object.allow_only({path_member, "folder"});
    if (folder->string() != "whole" && folder->string() != "empty") {
      throw refusal("the folder " + quote(folder->string()), "whole or empty");
    }
    entry.kind = folder->string() == "whole" ? EntryKind::whole_folder : EntryKind::empty_folder;
  } else if (object.find("link") != nullptr || object.find("link_base64") != nullptr) {
    std::string link_member = "link";
    value = read_name(object, link_member);
    object.allow_only({path_member, link_member});
    entry.kind = EntryKind::link;
  } else {
    object.allow_only({path_member, "digest", "mode"});
    value = text_of(object.at("digest").base64());
    const Json* mode = object.find("mode");
    entry.mode = mode != nullptr ? read_mode(mode->string()) : std::uint8_t{0};
  }
  entry.value = value;
  append_checked(records, entry, hash);
  return true;
}

}  // namespace latcrypt::formats
