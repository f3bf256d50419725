// Reading a manifest of version 1, which has a signature for each file. See latcrypt(5).
#pragma once

#include <string>
#include <string_view>

#include "formats/encoding/digester.h"
#include "formats/signatures/signature_file.h"

namespace latcrypt::formats::version1 {

SignedBy read_header(std::string_view line);

// Any line after the header.
struct Line {
  enum class Kind : std::uint8_t { file, link, closing };

  Kind kind = Kind::file;
  std::string path{};
  Bytes value{};              // the signature, or the link's target
  std::uint64_t entries = 0;  // of the closing line
};

// Overwrites `line`, whose memory it reuses.
void read_line(std::string_view text, Line& line);

FileDigest leaf_of(Digester& sha512, const Line& line);

// What the closing line signs. It takes the leaves in order.
class ClosingMessage {
 public:
  void add(const FileDigest& leaf);
  [[nodiscard]] std::uint64_t entries() const { return entries_; }
  std::string finish(const SignedBy& signed_by);

 private:
  Digester leaves_{FileHash::sha512};
  std::uint64_t entries_ = 0;
};

}  // namespace latcrypt::formats::version1
