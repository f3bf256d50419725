#include "formats/manifest/envelope.h"

#include <algorithm>
#include <cctype>

#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/encoding/utf8.h"
#include "formats/error.h"
#include "formats/manifest/common.h"
#include "formats/x509/time.h"

namespace latcrypt::formats {
namespace {

constexpr std::uint64_t manifest_version = 2;

void check_text(std::string_view text, const std::string& what) {
  if (!is_utf8(text) || text.find('\0') != std::string_view::npos) {
    throw refusal(what + " that is not text in UTF-8", "one that is");
  }
  if (text.size() > ManifestHeader::longest_text) {
    throw refusal(what + " of " + counted(text.size(), "byte"),
                  "at most " + std::to_string(ManifestHeader::longest_text));
  }
}

void check_header(const ManifestHeader& header) {
  if (header.links != "inside" && header.links != "follow" && header.links != "keep") {
    throw refusal("the rule for links " + quote(header.links), "inside, follow or keep");
  }
  if (header.time && (*header.time < 0 || *header.time > ManifestHeader::latest_time)) {
    throw refusal("the time " + std::to_string(*header.time), "one from 1970 to 9999");
  }
  check_text(header.comment, "a comment");
  if (header.exclude.size() > ManifestHeader::most_patterns) {
    throw refusal(counted(header.exclude.size(), "pattern"),
                  "at most " + std::to_string(ManifestHeader::most_patterns));
  }
  for (const std::string& pattern : header.exclude) {
    check_text(pattern, "a pattern");
  }
}

std::string time_text(const ManifestHeader& header) {
  return header.time ? x509::format_time(*header.time) : "";
}

}  // namespace

ManifestHeader read_manifest_header(std::string_view line) {
  const Json object = Json::parse(line);
  object.allow_only({"format", "version", "hash", "links", "time", "comment", "exclude"});
  ManifestHeader header{hash_from_name(object.at("hash").string()), object.at("links").string()};
  if (const Json* comment = object.find("comment")) {
    header.comment = comment->string();
  }
  if (const Json* exclude = object.find("exclude")) {
    for (const Json& pattern : exclude->array()) {
      header.exclude.push_back(pattern.string());
    }
  }
  const Json* time = object.find("time");
  header.time = time != nullptr ? x509::parse_time(time->string()) : std::nullopt;
  check_header(header);
  if (time != nullptr && (!header.time || time_text(header) != time->string())) {
    throw refusal("the time " + quote(time->string()), "one like 2027-01-31T12:00:00Z");
  }
  return header;
}

std::string write_manifest_header(const ManifestHeader& header) {
  check_header(header);
  JsonLine object;
  object.string("format", manifest_format).integer("version", manifest_version);
  object.string("hash", hash_name(header.hash)).string("links", header.links);
  if (header.time) {
    object.string("time", time_text(header));
  }
  if (!header.comment.empty()) {
    object.string("comment", header.comment);
  }
  return (header.exclude.empty() ? object : object.strings("exclude", header.exclude)).line();
}

ManifestDigest::ManifestDigest(const ManifestHeader& header)
    : hash_(header.hash), digester_(header.hash) {
  std::string record;
  append_with_length(record, header.links);
  append_with_length(record, time_text(header));
  append_with_length(record, header.comment);
  append_le64(record, header.exclude.size());
  for (const std::string& pattern : header.exclude) {
    append_with_length(record, pattern);
  }
  add(record);
}

std::string ManifestDigest::message_for(const SignedBy& signed_by) {
  if (!digest_) {
    digest_ = digester_.finish();
  }
  std::string message(manifest_prefix);
  append_le64(message, manifest_version);
  append_with_length(message, signed_by.algorithm->name);
  append_with_length(message, text_of(signed_by.key));
  append_with_length(message, prehash_name(signed_by.prehash));
  append_with_length(message, hash_name(hash_));
  append_with_length(message, text_of(*digest_).substr(0, digest_size(hash_)));
  return message;
}

ManifestSignature read_signature_line(std::string_view line) {
  const Json object = Json::parse(line);
  object.allow_only({"algorithm", "key", "prehash", "signature"});
  ManifestSignature result{object.at("key").string(), std::string(line)};
  std::ranges::transform(result.key, result.key.begin(),
                         [](unsigned char c) { return std::tolower(c); });
  try {
    result.signature = object.at("signature").base64();
    result.signed_by = read_signer(object);
  } catch (const FormatError&) {
    result.signature.clear();
  }
  return result;
}

std::string write_signature_line(const SignedBy& signed_by, ByteView signature) {
  JsonLine object;
  object.string("algorithm", signed_by.algorithm->name).string("key", to_hex(signed_by.key));
  if (signed_by.prehash != Prehash::none) {
    object.string("prehash", prehash_name(signed_by.prehash));
  }
  return object.base64("signature", signature).line();
}

}  // namespace latcrypt::formats
