#include "formats/manifest/version1.h"

#include "formats/encoding/base64.h"
#include "formats/manifest/common.h"

namespace latcrypt::formats::version1 {
namespace {

using Kind = Line::Kind;

// An entry is mostly base64, over which Json::parse would take longer than all other work on
// the file. This accepts only lines to which that parser would give the same meaning.
bool read_plain_entry(std::string_view text, Line& line) {
  JsonScanner in(text);
  const auto path = take_member(in, '{', "path");
  const auto signature = path ? take_member(in, ',', "signature") : std::nullopt;
  if (!signature || !in.take('}') || !in.at_end() || !needs_no_escapes(*path)) {
    return false;
  }
  line.kind = Kind::file;
  line.path = *path;
  line.value.clear();
  return decode_base64_vartime(*signature, line.value);
}

Line read_any_spelling(std::string_view text) {
  const Json object = Json::parse(text);
  if (const Json* entries = object.find("entries")) {
    object.allow_only({"entries", "signature"});
    return {Kind::closing, "", object.at("signature").base64(), entries->integer()};
  }
  std::string path_member = "path";
  std::string value_member = "signature";
  Line line{.path = read_name(object, path_member)};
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

}  // namespace

SignedBy read_header(std::string_view line) {
  const Json object = Json::parse(line);
  const SignedBy signed_by = read_signed_by(object, manifest_format);
  object.allow_only({"format", "version", "algorithm", "key", "prehash"});
  return signed_by;
}

void read_line(std::string_view text, Line& line) {
  if (!read_plain_entry(text, line)) {
    line = read_any_spelling(text);
  }
}

FileDigest leaf_of(Digester& sha512, const Line& line) {
  std::string start = line.kind == Kind::link ? "l" : "f";
  append_with_length(start, line.path);
  sha512.update(bytes_of(start));
  sha512.update(line.value);
  return sha512.finish();
}

void ClosingMessage::add(const FileDigest& leaf) {
  leaves_.update(leaf);
  ++entries_;
}

std::string ClosingMessage::finish(const SignedBy& signed_by) {
  std::string message(manifest_prefix);
  append_le64(message, 1);
  append_with_length(message, signed_by.algorithm->name);
  append_with_length(message, text_of(signed_by.key));
  append_with_length(message, prehash_name(signed_by.prehash));
  append_le64(message, entries_);
  return message.append(text_of(leaves_.finish()));
}

}  // namespace latcrypt::formats::version1
