// The lines of a manifest, and the message that its closing line signs. See latcrypt(5).
#pragma once

#include <string>
#include <string_view>

#include "formats/encoding/sha512.h"
#include "formats/signatures/signature_file.h"

namespace latcrypt::formats {

// Begins the closing message. Nothing else that begins so may ever be signed.
inline constexpr std::string_view manifest_prefix{"latcrypt-manifest\0", 18};

// Whether the first line of some UTF-8 text is meant as a manifest's header.
bool looks_like_manifest(std::string_view text);

SignedBy read_manifest_header(std::string_view line);
std::string write_manifest_header(const SignedBy& signed_by);

// Any line after the header.
struct ManifestLine {
  enum class Kind : std::uint8_t { file, link, closing };

  Kind kind = Kind::file;
  std::string path{};
  Bytes value{};              // the signature, or the link's target
  std::uint64_t entries = 0;  // of the closing line
};

// Overwrites `line`, whose memory it reuses.
void read_manifest_line(std::string_view text, ManifestLine& line);
void append_manifest_entry(std::string& out, ManifestLine::Kind kind, std::string_view path,
                           ByteView value);
std::string write_manifest_closing(std::uint64_t entries, ByteView signature);

// Relative, with no NUL and no empty, "." or ".." part, so a file has only one spelling.
bool is_manifest_path(std::string_view path);

using Leaf = Sha512::Digest;
Leaf manifest_leaf(Sha512& hash, ManifestLine::Kind kind, std::string_view path, ByteView value);

// Takes the leaves in order.
class ClosingMessage {
 public:
  void add(const Leaf& leaf);
  [[nodiscard]] std::uint64_t entries() const { return entries_; }
  Bytes finish(const SignedBy& signed_by);

 private:
  Sha512 leaves_;
  std::uint64_t entries_ = 0;
};

}  // namespace latcrypt::formats
